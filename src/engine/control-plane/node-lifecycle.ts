import { formatDuration, formatSeconds } from '../../scenario/duration.ts';
import { type Taint, tolerates, writeTaint } from '../../scenario/model/node.ts';
import type { EntryId } from '../../trace/entry.ts';
import { isTerminal } from '../../trace/status.ts';
import type { ApiServer } from '../api/api-server.ts';
import { type Node, NOT_READY_TAINT, tolerationsOf, UNREACHABLE_TAINT } from '../api/nodes.ts';
import type { Pod } from '../api/pod.ts';
import type { Timer } from '../clock/clock.ts';
import { LATENCY, PERIOD } from '../clock/latencies.ts';

/** With more than this share of the nodes lost, the fault is more likely the control plane's own. */
const UNHEALTHY_THRESHOLD = 0.55;
/** Above this many nodes, eviction then goes on at the secondary rate and does not stop. */
const LARGE_CLUSTER = 50;

const isHealthTaint = ({ key }: Taint): boolean => key === NOT_READY_TAINT || key === UNREACHABLE_TAINT;

/** Marks silent nodes and their pods, and taints them. Mirrors pkg/controller/nodelifecycle. */
export class NodeLifecycleController {
  private readonly timers = new Map<Node, Timer>();
  /** Nodes that are not Ready, in the order in which they get their NoExecute taint. */
  private readonly unhealthy = new Set<Node>();
  private readonly tainted = new Set<Node>();
  private nextEvictionAt = 0;
  private evictionTimer: Timer | undefined = undefined;
  private isSparing = false;

  constructor(private readonly api: ApiServer) {}

  start(): void {
    this.api.nodes.watch((node, change) => {
      if (change === 'lease' || change === 'removed') this.monitor(node);
      if (change === 'lease' || (change === 'added' && this.unhealthy.size === 0)) return;
      // The change must reach the other watchers before the next is made.
      this.api.context.clock.soon(() => this.review(node));
    });
  }

  // on demand: nodes
  private monitor(node: Node): void {
    const { context, nodes, pods } = this.api;
    const { name, silentSince, cause } = node;
    this.timers.get(node)?.cancel();
    if (silentSince === null || node.removed) return;
    const grace = context.scenario.features.has('longerNodeMonitorGrace')
      ? PERIOD.nodeMonitorGrace
      : PERIOD.oldNodeMonitorGrace;
    const sinceRenewal = (silentSince + LATENCY.leaseAgeAtStart) % PERIOD.nodeLease;
    const timer = context.clock.at(silentSince - sinceRenewal + LATENCY.leaseNoticed + grace, () => {
      const text = `${name} has not renewed its lease for ${formatDuration(grace)}, so its Ready condition becomes Unknown.`;
      const entry = context.record({ rule: 'node-unready', text, cause, data: { node: name } });
      nodes.update(node, { ready: 'Unknown' }, entry);
      for (const pod of node.pods) {
        if (!pod.isReady) continue;
        const text = `Pod ${pod.name} is marked not Ready: its node has been silent for ${formatDuration(grace)}.`;
        const unready = pod.record({ rule: 'pod-unready', text, cause: entry });
        pod.recorder.event('Warning', 'NodeNotReady', null, 'Node is not ready', unready);
        pods.setCondition(pod, { type: 'Ready', status: 'False' }, unready);
      }
    });
    this.timers.set(node, timer);
  }

  // on demand: nodes
  private review(node: Node): void {
    if (node.ready === 'True' || node.removed) this.unhealthy.delete(node);
    else this.unhealthy.add(node);
    if (!node.removed) this.setTaints(node, isEvicting(node));
    this.evictNext(node.cause);
  }

  /** Gives a node the taints that its Ready condition calls for. */
  private setTaints(node: Node, evicts: boolean): void {
    const key = node.ready === 'False' ? NOT_READY_TAINT : UNREACHABLE_TAINT;
    const effects =
      node.ready === 'True' ? [] : evicts ? (['NoSchedule', 'NoExecute'] as const) : (['NoSchedule'] as const);
    const present = node.taints.filter(isHealthTaint);
    // Without a change of the condition, such taints are the user's own.
    if (node.cause === null || (effects.length === 0 && !this.tainted.delete(node))) return;
    if (effects.length > 0) this.tainted.add(node);
    if (present.length === effects.length && present.every((taint) => taint.key === key)) return;
    const taints = [
      ...node.taints.filter((taint) => !isHealthTaint(taint)),
      ...effects.map((effect) => ({ key, effect })),
    ];
    this.api.nodes.update(node, { taints }, node.cause);
  }

  /** NoExecute taints go out one node at a time, and not at all when too many nodes are lost. */
  private evictNext(cause: EntryId | null): void {
    const { context, nodes } = this.api;
    const [lost, total] = [this.unhealthy.size, nodes.present.size];
    this.evictionTimer?.cancel();
    // Implicit nodes stand for a few of many.
    const areAllLost = !nodes.areImplicit && lost > 0 && lost === total;
    const areMostLost = !nodes.areImplicit && lost > 2 && lost / total >= UNHEALTHY_THRESHOLD;
    const wasSparing = this.isSparing;
    this.isSparing = areAllLost || (areMostLost && total <= LARGE_CLUSTER);
    if (this.isSparing && !wasSparing) {
      const text = `${areAllLost ? 'No node is' : `${lost} of ${total} nodes are not`} Ready, so the node controller suspects its own view and evicts no pod.`;
      context.record({ rule: 'node-spared', text, cause });
    }
    if (areAllLost) for (const node of this.unhealthy) this.setTaints(node, false);
    const next = this.isSparing ? undefined : [...this.unhealthy].find((node) => !isEvicting(node));
    if (!next) return;
    this.evictionTimer = context.clock.at(Math.max(this.nextEvictionAt, context.clock.now), () => {
      this.nextEvictionAt = context.clock.now + (areMostLost ? PERIOD.secondaryNodeEviction : PERIOD.nodeEviction);
      this.setTaints(next, true);
    });
  }
}

function isEvicting({ taints }: Node): boolean {
  return taints.some((taint) => isHealthTaint(taint) && taint.effect === 'NoExecute');
}

/** Deletes the pods that a NoExecute taint no longer lets stay. Mirrors pkg/controller/tainteviction. */
export function startTaintEviction({ context, nodes, pods }: ApiServer): void {
  const timers = new Map<Pod, Timer>();
  const review = (pod: Pod, node: Node): void => {
    const { clock } = context;
    const scheduled = timers.get(pod);
    const { taint, seconds } = shortestToleration(pod, node);
    const title = `Pod ${pod.metadata.namespace}/${pod.name}`;
    const cause = node.cause ?? pod.cause;
    // Once a deletion has its time, a further taint does not move it, unless that is not tolerated at all.
    if (scheduled && taint && seconds > 0) return;
    scheduled?.cancel();
    timers.delete(pod);
    if (!taint || pod.deletion) {
      if (scheduled && !pod.deletion)
        pod.recorder.event('Normal', 'TaintManagerEviction', null, `Cancelling deletion of ${title}`, cause);
      return;
    }
    const timer = clock.after(seconds * 1000 || LATENCY.controller, () => {
      timers.delete(pod);
      if (pod.deletion) return;
      const why =
        seconds > 0
          ? `has tolerated the taint ${writeTaint(taint)} of ${node.name} for all its ${formatSeconds(seconds)}`
          : `does not tolerate the taint ${writeTaint(taint)} of ${node.name}`;
      const entry = pod.record({
        rule: 'taint-eviction',
        text: `Pod ${pod.name} ${why}, so it is deleted. No budget applies.`,
        cause,
        path: pod.specPath('tolerations'),
        data: { taint: taint.key, node: node.name },
      });
      pod.recorder.event('Normal', 'TaintManagerEviction', null, `Marking for deletion ${title}`, entry);
      pods.markDisrupted(pod, 'DeletionByTaintManager', 'Taint manager: deleting due to NoExecute taint', entry);
      pods.delete(pod, entry);
    });
    timers.set(pod, timer);
  };
  nodes.watch((node, change) => {
    if (change === 'updated') for (const pod of node.pods) review(pod, node);
  });
  pods.watch(
    (pod) => {
      const node = pod.node === null ? null : nodes.get(pod.node);
      if (node?.taints.length) review(pod, node);
    },
    ['scheduled', 'updated'],
  );
}

/** The NoExecute taint that a pod tolerates for the shortest time; none if it may stay for ever. */
// on demand: nodes
function shortestToleration({ spec, pinnedNode }: Pod, node: Node): { taint?: Taint; seconds: number } {
  let shortest: { taint?: Taint; seconds: number } = { seconds: Infinity };
  for (const taint of node.taints) {
    if (taint.effect !== 'NoExecute') continue;
    const toleration = tolerationsOf(spec, pinnedNode !== null).find((one) => tolerates(one, taint));
    const seconds = toleration ? Math.max(toleration.tolerationSeconds ?? Infinity, 0) : 0;
    if (seconds < shortest.seconds) shortest = { taint, seconds };
  }
  return shortest;
}

/** Removes the pods that no kubelet will ever confirm as stopped. Mirrors pkg/controller/podgc. */
export function startPodCollection({ context, nodes, pods }: ApiServer): void {
  const { clock } = context;
  const isLost = (pod: Pod, node: Node): boolean =>
    node.removed ? node.silentSince !== null : node.isOutOfService && pod.deletion !== null;
  const collect = (node: Node): void => {
    clock.at((Math.floor(clock.now / PERIOD.podCollection) + 1) * PERIOD.podCollection, () => {
      for (const pod of node.pods) {
        if (!isLost(pod, node)) continue;
        const text = `${node.name} is ${node.removed ? 'gone' : 'out of service'}, so the garbage collector removes ${pod.name} without its kubelet.`;
        const entry = pod.record({ rule: 'pod-collected', text, cause: node.cause });
        if (node.removed) pods.markDisrupted(pod, 'DeletionByPodGC', 'PodGC: node no longer exists', entry);
        if (!isTerminal(pod.status.phase)) pods.setStatus(pod, { ...pod.status, phase: 'Failed' }, entry);
        pods.delete(pod, entry, 0);
      }
    });
  };
  nodes.watch((node) => {
    if (node.pods.size > 0 && (node.removed || node.isOutOfService)) collect(node);
  });
  pods.watch(
    (pod) => {
      if (pod.node !== null && isLost(pod, nodes.get(pod.node))) collect(nodes.get(pod.node));
    },
    ['deleting'],
  );
}
