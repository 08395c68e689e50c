import type { ReactNode } from 'react';
import { censusAt } from '../../analysis/fleet/census.ts';
import { latestAt } from '../../trace/queries.ts';
import type { SidecarSetStatus, TraceSidecarSet } from '../../trace/sidecar-set.ts';
import type { Trace } from '../../trace/trace.ts';
import { Button } from '../controls/Button.tsx';
import { Playhead } from '../inspector/Playhead.tsx';
import { useStore } from '../store/store.ts';
import { explain } from './explain.ts';

/** More tiles than this say no more, and slow playback down. */
const MOST_TILES = 300;
const SHADES = 4;

export function SidecarSetView({ trace, set }: { trace: Trace; set: TraceSidecarSet }): ReactNode {
  const time = useStore(({ playhead }) => playhead);
  const pods = censusAt(trace, set, time);
  const { status, canaries } = latestAt(set.states, time) ?? {};
  const drift = set.drifts.find(({ from, to }) => from <= time && time < (to ?? Infinity));
  return (
    <section aria-label={`SidecarSet ${set.name}`}>
      <header>
        <h3>SidecarSet {set.name}</h3>
        <p>
          {canaries
            ? `${canaries.count} on the new revision; the aim is ${canaries.aim}.`
            : 'No new revision is rolling out.'}{' '}
          {drift && (
            <Button look="link" onClick={() => explain(trace, drift.entry)}>
              Why it drifted
            </Button>
          )}
        </p>
        <Playhead />
      </header>
      <ul className="fleet-pods">
        {pods.slice(0, MOST_TILES).map(({ pod, change, state }) => {
          const label = set.revisions[change.revision]?.label;
          const name = `${pod.name}: ${set.name} ${label}, app revision ${pod.revision}, ${state}`;
          return (
            <li key={change.pod}>
              <button
                type="button"
                data-state={state}
                aria-label={name}
                title={name}
                onClick={() => explain(trace, change.entry)}
              >
                <b data-sidecar={change.revision % SHADES}>{label}</b>
                <span data-app={(pod.revision - 1) % SHADES}>app {pod.revision}</span>
              </button>
            </li>
          );
        })}
      </ul>
      <p className="fleet-key muted">
        {pods.length > MOST_TILES && (
          <span>
            The oldest {MOST_TILES} of {pods.length} pods.
          </span>
        )}
        {set.revisions.map(
          ({ at, label, images }, index) =>
            at <= time && (
              <span key={index}>
                <b data-sidecar={index % SHADES}>{label}</b> {images.join(', ')} on{' '}
                {pods.filter(({ change }) => change.revision === index).length}
              </span>
            ),
        )}
        <span>Dashed: not ready. Struck out: terminating.</span>
      </p>
      {status && <Status status={status} />}
    </section>
  );
}

function Status({ status: { canary, ...status } }: { status: SidecarSetStatus }): ReactNode {
  const fields = (values: object): string =>
    Object.entries(values)
      .map(([key, value]) => `${key}: ${Array.isArray(value) ? `[${value.join(', ')}]` : value}`)
      .join(', ');
  return (
    <dl className="fleet-status">
      <dt>status</dt>
      <dd>{fields(status)}</dd>
      {canary && (
        <>
          <dt>
            status.canary <span className="fleet-unshipped">proposed, not shipped</span>
          </dt>
          <dd>{fields(canary)}</dd>
        </>
      )}
    </dl>
  );
}
