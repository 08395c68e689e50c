import { formatSeconds } from '../../scenario/duration.ts';
import type { Activity, TracePod } from '../../trace/pod.ts';
import type { Row } from '../../trace/recording.ts';
import { containerLanes } from './container-lanes.ts';
import { barsOf, type Lane, once } from './lane.ts';

const STATUS_LOOKS: [RegExp, Activity][] = [
  [/^Terminating$/, 'stopping'],
  [/^Completed$/, 'succeeded'],
  [/CrashLoopBackOff/, 'backOff'],
  [/Image|CreateContainer/, 'blocked'],
  [/^(Pending|SchedulingGated)$/, 'waiting'],
  [/^ContainerCreating$/, 'creating'],
  [/^(Init:\d|PodInitializing)/, 'starting'],
  [/^(Running|NotReady)$/, 'running'],
];

/** The activity whose colours and glyph suit a row of `kubectl get pods`. */
export function lookOfRow({ status, podReady }: Row): Activity {
  const look = STATUS_LOOKS.find(([pattern]) => pattern.test(status))?.[1] ?? 'failed';
  return look === 'running' && podReady ? 'ready' : look;
}

export interface PodPlace {
  index: number;
  id: string;
  depth: number;
  expanded: boolean;
  duration: number;
}

/** A pod's STATUS; when it is expanded, also its READY column, its grace period and its containers. */
export function podLanes(pod: TracePod, { index, id, depth, expanded, duration }: PodPlace): Lane[] {
  const end = pod.removedAt ?? duration;
  const windows = pod.graceWindows.map(({ at, grace }, nth) => ({
    from: at,
    to: Math.min(at + grace, pod.graceWindows[nth + 1]?.at ?? duration),
  }));
  const shared = { pod: index, workload: pod.workload };
  const status: Lane = {
    ...shared,
    id,
    kind: 'pod',
    name: pod.name,
    tag: depth === 0 ? 'pod' : pod.revision > 1 ? `v${pod.revision}` : '',
    depth,
    expanded,
    content: once(() => ({
      bars: barsOf(pod.rows, end, (row) => ({
        label: expanded ? row.status : `${row.status} ${row.ready}`,
        short: row.status.replace('CrashLoopBackOff', 'CrashLoop'),
        look: lookOfRow(row),
        glyph: true,
        entry: row.entry,
      })),
    })),
  };
  if (!expanded) return [status];

  const detail = { ...shared, kind: 'detail', depth: depth + 1 } as const;
  const ready: Lane = {
    ...detail,
    id: `${id}:ready`,
    name: 'READY',
    content: once(() => ({
      bars: barsOf(pod.rows, end, ({ ready, podReady, restarts, entry }) => ({
        label: `${ready}${podReady ? ' ready' : ''}${restarts ? ` · ${restarts} restart${restarts > 1 ? 's' : ''}` : ''}`,
        short: ready,
        look: podReady ? 'succeeded' : 'waiting',
        entry,
      })),
    })),
  };
  const grace: Lane = {
    ...detail,
    id: `${id}:grace`,
    name: 'grace period',
    content: once(() => ({
      bars: pod.graceWindows.map(({ at, grace, entry }, nth) => ({
        from: at,
        to: windows[nth]?.to ?? at,
        label: `grace ${formatSeconds(grace)}`,
        short: formatSeconds(grace),
        look: 'stopping',
        form: 'outline',
        entry,
      })),
    })),
  };
  const shaded = windows.map(({ from, to }) => ({ from, to: Math.min(to, end), expired: to < end }));
  const containers = pod.containers.flatMap((container) =>
    containerLanes(pod, container, end, {
      ...shared,
      id: `${id}/${container.name}`,
      depth: depth + 1,
      windows: shaded,
    }),
  );
  return [status, ready, ...(windows.length > 0 ? [grace] : []), ...containers];
}
