/** What a summary says of drains and lost nodes. */
import { formatSeconds } from '../../scenario/duration.ts';
import type { Entry, EntryId } from '../../trace/entry.ts';
import type { NodeChange, TraceNode } from '../../trace/node.ts';
import type { TracePod } from '../../trace/pod.ts';
import { existsAt, remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { counted, listed } from '../../trace/wording.ts';
import type { Clause } from './clause.ts';
import { isApplication, membersOf } from './members.ts';
import { deletedAt } from './pod.ts';

/** A stretch in which the eviction of a pod is refused. */
export interface Refusal {
  pod: TracePod;
  from: number;
  /** Null when it still is at the end. */
  to: number | null;
  entry: Entry;
}

/** A stretch of one node's life. `end` is absent when it lasts to the end of the run. */
interface Episode {
  node: TraceNode;
  start: NodeChange;
  end: NodeChange | undefined;
}

const OUTAGES = {
  reboot: 'loses power',
  partition: 'is cut off',
  stopKubelet: 'loses its kubelet',
  shutdownNode: 'shuts down',
} as const;

/** The refusals that hold a drain up. A lone eviction is not tried again, so it has no length. */
export const refusalsOf = remembered((trace: Trace): Refusal[] => {
  const drains = episodes(trace, ({ draining }) => draining);
  const refusals = new Map<TracePod, Refusal>();
  for (const entry of drains.length > 0 ? trace.entries : []) {
    const pod = entry.rule === 'eviction-refused' ? trace.pods[entry.pod ?? -1] : undefined;
    const drain = pod && drains.findLast(({ node, start }) => node.name === pod.node && start.at <= entry.at);
    if (!pod || !drain || refusals.has(pod)) continue;
    const to = deletedAt(pod);
    refusals.set(pod, { pod, from: entry.at, to: to < Infinity ? to : null, entry });
  }
  return [...refusals.values()];
});

/** Whether a node is part of the story. An implicit node that merely appears is not. */
export function isEventful({ changes, implicit, createdAt, removedAt }: TraceNode): boolean {
  return changes.length > 1 || removedAt !== null || (createdAt > 0 && !implicit);
}

export function nodeClauses(trace: Trace): Clause[] {
  return [...drainClauses(trace), ...outageClauses(trace), ...removalClauses(trace)];
}

/** Pods that a taint of the scenario's removes, or that give way to one of higher priority. */
function removalClauses(trace: Trace): Clause[] {
  const tainted = trace.actions.some((action) => action.do === 'taint');
  const told = (rule: Entry['rule'], say: (pods: string, first: Entry) => string): Clause[] => {
    const found = trace.entries.filter((entry) => entry.rule === rule);
    const names = found.map(({ pod }) => membersOf(trace).get(trace.pods[pod ?? -1]?.workload ?? '')?.name ?? '');
    const pods = `${counted(found.length, 'pod')}${isApplication(trace) ? ` (${listed(names)})` : ''}`;
    return found.slice(0, 1).map((first) => ({ text: say(pods, first), bad: false, entry: first.id }));
  };
  return [
    ...(tainted ? told('taint-eviction', (pods) => `Taints remove ${pods}`) : []),
    ...told('pod-preempted', (pods, { at }) => `From ${formatSeconds(at)}, higher priority pushes out ${pods}`),
  ];
}

/** In the order in which they begin. */
function episodes({ nodes }: Trace, isOn: (change: NodeChange) => boolean): Episode[] {
  return nodes
    .flatMap((node) =>
      node.changes.flatMap((start, nth) => {
        const before = node.changes[nth - 1];
        if (!isOn(start) || (before && isOn(before))) return [];
        return { node, start, end: node.changes.slice(nth).find((change) => !isOn(change)) };
      }),
    )
    .sort((a, b) => a.start.at - b.start.at);
}

function drainClauses(trace: Trace): Clause[] {
  const drains = episodes(trace, ({ draining }) => draining);
  const [first] = drains;
  if (!first) return [];
  const outcomeOf = ({ end }: Episode): unknown => trace.entries[end?.entry ?? -1]?.data?.outcome;
  const troubled = drains.find((drain) => outcomeOf(drain) !== 'drained');
  if (troubled)
    return [...movedClauses(trace, drains), unfinishedDrain(trace, troubled, outcomeOf(troubled) === 'forced')];
  const last = drains.reduce((a, b) => ((b.end?.at ?? 0) > (a.end?.at ?? 0) ? b : a));
  const asked = trace.actions.findLast(
    ({ at, node, do: verb }) => at <= first.start.at && (node || verb === 'upgrade'),
  );
  const took = formatSeconds((last.end?.at ?? 0) - (asked ?? first.start).at);
  const what = drains.length > 1 ? counted(drains.length, 'node') : first.node.name;
  const text = `${asked?.do === 'upgrade' ? 'The upgrade' : 'The drain'} of ${what} takes ${took}`;
  return [{ text, bad: false, entry: last.end?.entry ?? null }];
}

/** Of the workloads that have pods on the drained nodes, how many get them all off. */
function movedClauses(trace: Trace, drains: readonly Episode[]): Clause[] {
  const began = new Map(drains.map(({ node, start }) => [node.name, start.at]));
  const asked = [...membersOf(trace).values()]
    .filter(({ workload }) => workload?.kind !== 'DaemonSet')
    .map(({ pods }) => pods.filter((pod) => existsAt(pod, began.get(pod.node ?? '') ?? -1)))
    .filter((pods) => pods.length > 0);
  const moved = asked.filter((pods) => pods.every(({ removedAt }) => removedAt !== null)).length;
  if (moved === 0 || moved === asked.length) return [];
  const where = began.size > 1 ? 'the drained nodes' : drains[0]?.node.name;
  const text = `${moved} of the ${asked.length} workloads on ${where} ${moved === 1 ? 'moves' : 'move'}`;
  return [{ text, bad: false, entry: null }];
}

function unfinishedDrain(trace: Trace, { node, start, end }: Episode, isForced: boolean): Clause {
  const drain = `the drain of ${node.name}`;
  const refusal = refusalsOf(trace).find(
    ({ pod, to }) => pod.node === node.name && (to ?? Infinity) >= (end?.at ?? Infinity),
  );
  if (!refusal) {
    const stuck = trace.pods.find(
      (pod) => pod.node === node.name && pod.removedAt === null && deletedAt(pod) < Infinity,
    );
    const how = end
      ? isForced
        ? 'runs out of time'
        : 'fails'
      : `is not done after ${formatSeconds(trace.duration - start.at)}`;
    const text = `The drain of ${node.name} ${how}${stuck ? `: ${stuck.name} is still Terminating` : ''}`;
    return { text, bad: end !== undefined, entry: (end ?? start).entry };
  }
  const name = isApplication(trace) ? membersOf(trace).get(refusal.pod.workload)?.name : refusal.pod.name;
  const why = refusal.entry.data?.budgets ? 'it is under more than one budget' : 'its budget allows no eviction';
  const until = isForced && end ? ` until it is deleted by force after ${formatSeconds(end.at - start.at)}` : '';
  return { text: `${name} blocks ${drain}${until}: ${why}`, bad: true, entry: refusal.entry.id };
}

/** The first outage in full, and a count of the others. */
function outageClauses(trace: Trace): Clause[] {
  const [first, ...others] = episodes(trace, ({ outage }) => outage !== null);
  if (!first?.start.outage) return [];
  const { node, start, end } = first;
  const isDuring = (at: number): boolean => at >= start.at && at < (end?.at ?? Infinity);
  const unready = node.changes.find(({ at, ready }) => isDuring(at) && ready !== 'True');
  const evicted = trace.pods.filter((pod) => pod.node === node.name && isDuring(deletedAt(pod)));
  const stuck = end ? 0 : evicted.filter(({ removedAt }) => removedAt === null).length;
  const when = (at: number): string => `at ${formatSeconds(at)}`;
  const steps = [
    `${node.name} ${OUTAGES[first.start.outage]} ${when(start.at)}`,
    ...(unready ? [`shows NotReady ${when(unready.at)}`] : []),
    ...(end ? [`is back ${when(end.at)}`] : []),
  ];
  const last = steps.length > 1 ? ` and ${steps.pop()}` : '';
  const more = others.length > 0 ? ` (and ${counted(others.length, 'more outage')})` : '';
  const entry: EntryId | null = (unready ?? start).entry;
  const terminating = `${counted(stuck, 'pod')} on it ${stuck === 1 ? 'stays' : 'stay'} Terminating`;
  return [
    { text: steps.join(', ') + last + more, bad: !end, entry },
    ...(stuck > 0 ? [{ text: terminating, bad: true, entry: evicted[0]?.rows.at(-1)?.entry ?? null }] : []),
  ];
}
