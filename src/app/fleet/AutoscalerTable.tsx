import { type ReactNode, useMemo } from 'react';
import { formatRange, SERIES, seriesOf } from '../../analysis/fleet/series.ts';
import { RESOURCE_NAMES, SCALED_RESOURCES } from '../../scenario/fleet/autoscaler-spec.ts';
import type { TraceAutoscaler } from '../../trace/autoscaler.ts';
import { latestAt } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { Button } from '../controls/Button.tsx';
import { Playhead } from '../inspector/Playhead.tsx';
import { useStore } from '../store/store.ts';
import { explain } from './explain.ts';

/** The numbers of an autoscaler's charts. */
export function AutoscalerTable({ trace, autoscaler }: { trace: Trace; autoscaler: TraceAutoscaler }): ReactNode {
  const time = useStore(({ playhead }) => playhead);
  const rows = useMemo(() => {
    const pods = trace.pods.filter(({ workload }) => workload === autoscaler.workload);
    return autoscaler.containers.flatMap((container) =>
      SCALED_RESOURCES.map((resource) => ({ container, resource, series: seriesOf(container, resource, pods) })),
    );
  }, [trace, autoscaler]);
  return (
    <section aria-label={`VPA ${autoscaler.name}`}>
      <header>
        <h3>VPA {autoscaler.name}</h3>
        <p>
          {latestAt(autoscaler.nativeSidecarGate, time)?.enabled && (
            <span className="fleet-unshipped">NativeSidecar: proposed, not shipped</span>
          )}
        </p>
        <Playhead />
      </header>
      <table className="fleet-table">
        <thead>
          <tr>
            {['container', ...SERIES].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ container, resource, series }) => {
            const ignored = container.ignored.find(({ from, to }) => from <= time && time < (to ?? Infinity));
            const entry = (ignored ?? latestAt(container.recommendations, time))?.entry;
            return (
              <tr key={`${container.name} ${resource}`}>
                <th scope="row">
                  {container.name} <span className="muted">{RESOURCE_NAMES[resource]}</span>
                </th>
                {SERIES.map((name) => {
                  const range = latestAt(series[name], time)?.range;
                  const text = range ? formatRange(resource, range) : '–';
                  return (
                    <td key={name}>
                      {name === 'target' && entry !== undefined && (range || ignored) ? (
                        <Button look="link" onClick={() => explain(trace, entry)}>
                          {ignored ? 'ignored' : text}
                        </Button>
                      ) : (
                        text
                      )}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
