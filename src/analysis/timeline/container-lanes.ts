import { formatSeconds } from '../../scenario/duration.ts';
import { PROBE_TYPES } from '../../scenario/model/containers.ts';
import type { Activity, HookRun, TraceContainer, TracePod, TraceRun } from '../../trace/pod.ts';
import { runsOf } from '../../trace/queries.ts';
import { ACTIVITIES } from './activities.ts';
import { type Bar, barsOf, type Lane, type LaneContent, type Mark, once } from './lane.ts';

/** No process runs during these. */
const IDLE: Partial<Record<Activity, Bar['form']>> = {
  waiting: 'outline',
  backOff: 'outline',
  succeeded: 'line',
  failed: 'line',
};

type Place = Pick<Lane, 'id' | 'depth' | 'pod' | 'workload' | 'windows'>;

/** A container's own lane, then one for its hooks and one for each of its probes. */
export function containerLanes(pod: TracePod, container: TraceContainer, end: number, place: Place): Lane[] {
  const { name } = container;
  const lanes: Lane[] = [
    {
      ...place,
      kind: 'container',
      name,
      tag: container.kind === 'app' ? (container.injectedBy ? 'injected' : '') : container.kind,
      container: name,
      source: container.source,
      content: once(() => ({
        bars: barsOf(container.activities, end, ({ activity, label, entry }) => ({
          // The signal is named by its mark.
          label: activity === 'stopping' && /^SIG\w+$/.test(label) ? 'stopping' : label || ACTIVITIES[activity].name,
          short: (activity === 'backOff' && /\d.*/.exec(label)?.[0]) || ACTIVITIES[activity].name.toLowerCase(),
          look: activity,
          glyph: true,
          form: IDLE[activity] ?? 'solid',
          entry,
        })),
        marks: runsOf(pod, name).flatMap(marksOfRun),
      })),
    },
  ];
  const addDetail = (title: string, build: () => LaneContent): void => {
    const own = { id: `${place.id}:${title}`, depth: place.depth + 1, name: title, container: name };
    lanes.push({ ...place, ...own, kind: 'hooks', content: once(build) });
  };
  const hooks = pod.hooks.filter((hook) => hook.container === name);
  if (hooks.length > 0) addDetail('hooks', () => hookContent(hooks, end));
  for (const type of PROBE_TYPES) {
    const probes = pod.probes.filter((run) => run.container === name && run.probe === type);
    if (probes.length === 0) continue;
    addDetail(type, () => ({
      beats: probes.map(({ from, period, count, failure, entry }) => ({
        from,
        period,
        count,
        passed: failure === null,
        label: `${type} probe ${failure === null ? 'passes' : 'fails'}`,
        entry,
      })),
    }));
  }
  return lanes;
}

function marksOfRun({ signalledAt, stop, finishedAt, exitCode, reason, exitEntry }: TraceRun): Mark[] {
  const marks: Mark[] = [];
  if (signalledAt !== null) {
    const label = stop?.signal ?? 'SIGTERM';
    const entry = stop?.signalEntry ?? null;
    const short = label.replace(/^SIG/, '');
    marks.push({ at: signalledAt, glyph: 'signal', colour: 'activity-stopping-ink', label, short, entry });
  }
  if (finishedAt !== null && exitCode !== null) {
    const why = stop?.reason === 'liveness' || stop?.reason === 'startup' ? `${stop.reason} failed` : null;
    const how = stop?.killed ? 'SIGKILL' : reason === 'OOMKilled' || reason === 'StartError' ? reason : why;
    marks.push({
      at: finishedAt,
      ...(exitCode !== 0
        ? { glyph: 'fail', colour: 'bad' }
        : why
          ? { glyph: 'alert', colour: 'warn' }
          : { glyph: 'pass', colour: 'good' }),
      label: how ? `${how}, exit ${exitCode}` : `exit ${exitCode}`,
      short: String(exitCode),
      entry: exitEntry,
    });
  }
  return marks;
}

function hookContent(hooks: HookRun[], end: number): LaneContent {
  return {
    bars: hooks.map(({ hook, from, to, entry }) => ({
      from,
      to: to ?? end,
      label: hook,
      look: hook === 'preStop' ? 'preStop' : 'starting',
      entry,
    })),
    marks: hooks.map(({ hook, from, to, outcome, entry }) => {
      const result = outcome === 'succeeded' ? formatSeconds((to ?? end) - from) : (outcome ?? 'still running');
      const failed = outcome === 'failed' || outcome === 'abandoned';
      return {
        at: to ?? end,
        since: from,
        glyph: failed ? 'fail' : outcome ? 'pass' : 'dot',
        colour: failed ? 'bad' : 'text-muted',
        label: `${hook} ${result}`,
        short: hook,
        entry,
      };
    }),
  };
}
