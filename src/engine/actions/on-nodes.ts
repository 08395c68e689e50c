import { formatDuration } from '../../scenario/duration.ts';
import type { ActionOf } from '../../scenario/format/actions.ts';
import type { NodeAction } from '../../scenario/format/references.ts';
import { parseTaint } from '../../scenario/model/node.ts';
import type { EntryId } from '../../trace/entry.ts';
import { counted } from '../../trace/wording.ts';
import type { ApiServer } from '../api/api-server.ts';
import type { Node } from '../api/nodes.ts';
import type { Pod } from '../api/pod.ts';
import { invariant } from '../clock/clock.ts';
import { LATENCY, PERIOD } from '../clock/latencies.ts';
import { anyOf, sleep, sleepUntil, spawn, type Task } from '../clock/task.ts';
import type { Cluster } from '../cluster.ts';

const DEFAULT_LENGTHS = { reboot: 30_000, partition: Infinity, stopKubelet: 1000 };
const DEFAULT_SHUTDOWN_GRACE = 20;
/** A refused eviction is shown this many times. Later tries are played only once the budget has changed. */
const RETRIES_SHOWN = 24;

/** Returns why nothing happened, or null. */
export function actOnNode(
  cluster: Cluster,
  node: Node,
  action: Exclude<NodeAction, { do: 'upgrade' }>,
  cause: EntryId,
): string | null {
  const { api, machines, context } = cluster;
  const machine = machines.get(node.name);
  switch (action.do) {
    case 'cordon':
    case 'uncordon':
      return setCordon(api, node, action.do === 'cordon', cause) ? null : `${node.name} is already ${action.do}ed`;
    case 'taint':
      return changeTaints(api, node, action.taint, cause);
    case 'drain':
      operate(cluster, drain(api, node, Infinity, cause));
      return null;
    case 'shutdownNode':
      if (!machine.kubelet || machine.outages.includes(action.do)) return `the kubelet of ${node.name} is not running`;
      machine.shutDown(action.gracePeriod ?? DEFAULT_SHUTDOWN_GRACE, cause);
      return null;
    default: {
      if (machine.outages.includes(action.do)) return `an earlier ${action.do} of ${node.name} is not over`;
      const length = action.for ?? DEFAULT_LENGTHS[action.do];
      const entry = machine.beginOutage(action.do, length, cause);
      context.clock.after(length, () => machine.endOutage(action.do, entry));
      return null;
    }
  }
}

function setCordon({ context, nodes }: ApiServer, node: Node, unschedulable: boolean, cause: EntryId): boolean {
  if (node.unschedulable === unschedulable) return false;
  const text = unschedulable
    ? `${node.name} is cordoned: its pods stay, and no new one comes.`
    : `${node.name} takes new pods again.`;
  nodes.update(
    node,
    { unschedulable },
    context.record({ rule: 'node-cordoned', text, cause, data: { node: node.name } }),
  );
  return true;
}

function changeTaints({ context, nodes }: ApiServer, node: Node, written: string, cause: EntryId): string | null {
  const change = parseTaint(written);
  invariant(change, 'the reader has checked the taint');
  const { key, effect } = 'add' in change ? change.add : change.remove;
  const taints = node.taints.filter((taint) => taint.key !== key || taint.effect !== (effect ?? taint.effect));
  if ('add' in change) taints.push(change.add);
  else if (taints.length === node.taints.length) return `${node.name} has no such taint`;
  const text = `${node.name} ${'add' in change ? `gets the taint ${written}` : `loses the taint ${key}`}.`;
  nodes.update(node, { taints }, context.record({ rule: 'node-tainted', text, cause, data: { node: node.name } }));
  return null;
}

/** Runs something that an operator waits for, so that a story can wait for it too. */
function operate(cluster: Cluster, task: Task<unknown>): void {
  cluster.operations++;
  spawn(cluster.context.clock, task).result.onSet(() => cluster.operations--);
}

/**
 * `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`. After `timeout` it deletes what is left, as
 * managed clusters do. Returns the entry of its end, or null if it has failed. Mirrors kubectl's pkg/drain.
 */
function* drain(api: ApiServer, node: Node, timeout: number, cause: EntryId): Task<EntryId | null> {
  const { context, nodes, pods } = api;
  const { clock } = context;
  const startedAt = clock.now;
  const data = { node: node.name };
  yield sleep(LATENCY.kubectl);
  setCordon(api, node, true, cause);
  yield sleep(LATENCY.drainListing);
  const leaving = [...node.pods].filter(({ pinnedNode }) => pinnedNode === null);
  const text = `The drain of ${node.name} asks to evict ${counted(leaving.length, 'pod')}${leaving.length > 1 ? ' at once' : ''}.${leaving.length < node.pods.size ? " DaemonSets' pods stay." : ''}`;
  const started = context.record({ rule: 'node-draining', text, cause, data });
  nodes.record(node, { draining: true }, started);

  const deadline = startedAt + timeout;
  const evictions = leaving.map((pod) => spawn(clock, evictWithRetries(api, pod, started)));
  for (const { result } of evictions) if (!result.isSet) yield anyOf(result.opened, sleepUntil(deadline));
  for (const fiber of evictions) fiber.cancel();
  const left = (): Pod[] => leaving.filter(({ removed }) => !removed);
  if (left().length > 0 && clock.now < deadline && timeout < Infinity) yield sleepUntil(deadline);

  const stuck = left();
  const outcome = stuck.length === 0 ? 'drained' : timeout < Infinity ? 'forced' : 'failed';
  const took = clock.now - startedAt;
  const names = stuck.length > 3 ? counted(stuck.length, 'pod') : stuck.map(({ name }) => name).join(', ');
  const ending = {
    drained: 'is done',
    forced: `runs out of time and deletes ${names}`,
    failed: `fails, leaving ${names}`,
  }[outcome];
  const entry = context.record({
    rule: 'drain-finished',
    text: `After ${formatDuration(took)} the drain of ${node.name} ${ending}.`,
    cause: outcome === 'drained' ? leaving.reduce((last, pod) => Math.max(last, pod.cause), started) : started,
    data: { ...data, outcome, took: took / 1000 },
  });
  nodes.record(node, { draining: false }, entry);
  if (outcome === 'forced') for (const pod of stuck) pods.delete(pod, entry);
  return outcome === 'failed' ? null : entry;
}

/** Ends when the pod is gone, or when the API gives an error that is not worth another try. */
function* evictWithRetries({ context, evictions, nodes }: ApiServer, pod: Pod, cause: EntryId): Task {
  const { clock } = context;
  for (let tries = 1; !pod.removed; tries++) {
    const refusal = (tries > RETRIES_SHOWN && evictions.refusalFor(pod)) || evictions.evict(pod, cause);
    if (refusal?.isFinal) return;
    if (!refusal) break;
    const triedAt = clock.now;
    if (tries > RETRIES_SHOWN) yield anyOf(...evictions.budgetsOf(pod).map(({ changed }) => changed.next));
    yield sleepUntil(nextTick(triedAt, PERIOD.evictionRetry, clock.now));
  }
  const evictedAt = clock.now;
  while (!pod.removed) yield nodes.get(pod.node ?? '').freed.next;
  yield sleepUntil(nextTick(evictedAt, PERIOD.deletionPoll, clock.now));
}

/** The first time after `now` that is a whole number of periods from `start`. */
function nextTick(start: number, period: number, now: number): number {
  return start + (Math.floor((now - start) / period) + 1) * period;
}

/** Replaces the nodes one by one, as a managed cluster does with a surge of one. */
export function upgradeNodes(cluster: Cluster, { timeout = Infinity }: ActionOf<'upgrade'>, cause: EntryId): void {
  const { api, context } = cluster;
  const { nodes, pods } = api;
  operate(cluster, replaceAll());

  function* replaceAll(): Task {
    const startedAt = context.clock.now;
    const old = [...nodes.present.values()];
    let last = cause;
    for (const node of old) {
      // An implicit node that has lost its pods was only there for them.
      if (node.removed || (nodes.areOnePerPod && node.pods.size === 0)) continue;
      const added = nodes.draftReplacement(node);
      const text = `${added.name} joins, to take the place of ${node.name}.`;
      const joined = context.record({ rule: 'node-added', text, cause: last, data: { node: added.name } });
      nodes.add(added, joined);
      const drained = yield* drain(api, node, timeout, joined);
      if (drained === null) return;
      last = context.record({
        rule: 'node-removed',
        text: `${node.name} is removed.`,
        cause: drained,
        data: { node: node.name },
      });
      nodes.remove(node, last);
      for (const pod of node.pods) pods.delete(pod, last);
    }
    const took = context.clock.now - startedAt;
    const text = `The upgrade has replaced every node after ${formatDuration(took)}.`;
    context.record({ rule: 'upgrade-finished', text, cause: last, data: { took: took / 1000 } });
  }
}
