import type { EntryId } from '../../trace/entry.ts';
import type { TracePod } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import { type Lane, once } from './lane.ts';
import { podLanes } from './pod-lanes.ts';
import { contentsLane, countLanes, trafficLanes, workloadLane } from './workload-lanes.ts';

/** An instant worth pointing at, such as a finding. */
export interface Moment {
  at: number;
  label: string;
  tone: 'bad' | 'warn' | 'accent';
  entry: EntryId | null;
}

export interface LaneOptions {
  /** The lanes that the user has opened or closed, by id. */
  expanded?: Readonly<Record<string, boolean>>;
  moments?: readonly Moment[];
  /** More lanes. Each follows the header of the `workload` that it names, or else stands above all workloads. */
  extra?: readonly Lane[];
}

/** More bare pods than this start collapsed. */
const FEW_PODS = 3;

/** The lanes of a run, from the top. */
export function lanesOf(trace: Trace, { expanded = {}, moments = [], extra = [] }: LaneOptions = {}): Lane[] {
  const groups = new Map<string, number[]>(trace.workloads.map(({ reference }) => [reference, []]));
  trace.pods.forEach(({ workload }, index) => groups.get(workload)?.push(index) ?? groups.set(workload, [index]));
  const workloads = new Map(trace.workloads.map((workload) => [workload.reference, workload]));

  const grouped = [...groups].flatMap(([reference, indexes]) => {
    const workload = workloads.get(reference);
    const header = workload && workload.kind !== 'Pod' && workloadLane(workload, expanded[reference] ?? true);
    const alone = indexes.length === 1 && groups.size <= FEW_PODS;
    const pods = indexes.map((index) => trace.pods[index] as TracePod);
    const own = extra.filter((lane) => lane.workload === reference);
    const lanesOfPods = (): Lane[] =>
      pods.flatMap((pod, nth) => {
        const id = `${reference}#${nth}`;
        const place = { index: indexes[nth] as number, id, depth: header ? 1 : 0, duration: trace.duration };
        return podLanes(pod, { ...place, expanded: expanded[id] ?? alone });
      });
    if (!header) return [...lanesOfPods(), ...own];
    const summary = [header, ...countLanes(workload, trace.duration), ...own];
    if (!header.expanded) return summary;
    return [...summary, ...(pods.length > 0 && !alone ? [contentsLane(reference, pods)] : []), ...lanesOfPods()];
  });

  return [
    ...(trace.actions.length > 0 ? [actionLane(trace)] : []),
    ...(moments.length > 0 ? [momentLane(moments)] : []),
    ...trace.traffic.flatMap(trafficLanes),
    ...extra.filter((lane) => !groups.has(lane.workload ?? '')),
    ...grouped,
  ];
}

function actionLane({ actions }: Trace): Lane {
  return {
    id: 'actions',
    kind: 'marks',
    name: 'actions',
    depth: 0,
    content: once(() => ({
      marks: actions.map((action) => ({
        at: action.at,
        glyph: 'action',
        colour: 'accent',
        label: action.container ? `${action.do} ${action.container}` : action.do,
        short: action.do,
        entry: action.entry,
        action,
      })),
    })),
  };
}

function momentLane(moments: readonly Moment[]): Lane {
  return {
    id: 'moments',
    kind: 'marks',
    name: 'worth a look',
    depth: 0,
    content: once(() => ({
      marks: moments
        .map(({ at, label, tone, entry }) => ({ at, glyph: 'alert' as const, colour: tone, label, entry }))
        .sort((first, second) => first.at - second.at),
    })),
  };
}
