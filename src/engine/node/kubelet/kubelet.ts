import { allContainers } from '../../../scenario/model/containers.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { ApiServer } from '../../api/api-server.ts';
import { type Node, tolerationsOf } from '../../api/nodes.ts';
import { describeResources, type Pod } from '../../api/pod.ts';
import { LATENCY } from '../../clock/latencies.ts';
import type { Faults } from '../faults.ts';
import type { Runtime } from '../runtime.ts';
import { ImageManager } from './images.ts';
import { markWaits, shippedOrdering } from './ordering.ts';
import type { Reorder } from './plan.ts';
import { Pleg } from './pleg.ts';
import { PodWorker, type Termination } from './pod-worker.ts';
import type { Failure } from './status/generate.ts';

const REJECTED = 'Pod was rejected: ';

const refusal = (reason: string, why: string): Failure => ({ reason, message: REJECTED + why });

/** What a kubelet has of the machine that it runs on. */
export interface Host {
  readonly node: Node;
  /** The images on its disk, of those that a scenario keeps off it until they are pulled. */
  images: Set<string> | undefined;
  /** Says that nothing of the pod is left. */
  release(pod: Pod): void;
}

/** One node's kubelet, from its start until it dies. It owns the relist, image pulls and admission. */
export class Kubelet {
  /** Whether it reaches the API server. While it does not, its pods run on as it last knew them. */
  isConnected = true;
  private isShuttingDown = false;
  private readonly workers = new Map<Pod, PodWorker>();
  private readonly pleg: Pleg;
  private readonly images: ImageManager;

  constructor(
    private readonly api: ApiServer,
    private readonly host: Host,
    private readonly faults: Faults,
    private readonly reorders: readonly Reorder[],
    /** Null for one that has been running since before the run. */
    private readonly restartedAt: number | null,
  ) {
    this.pleg = new Pleg(api.context);
    this.images = new ImageManager(host, faults);
  }

  /** Hears of a pod that is bound to its node. Mirrors `HandlePodAdditions`. */
  add(runtime: Runtime, cause: EntryId): void {
    if (!this.isConnected) return;
    const { pod } = runtime;
    const rejection = runtime.sandbox || pod.deletion ? null : this.rejectionOf(pod);
    if (!rejection) return this.startWorker(runtime, cause);
    this.api.context.clock.after(LATENCY.watch, () => this.reject(pod, rejection, cause));
  }

  /** Mirrors `canAdmitPod`. The scheduler has checked most of this, unless the pod names its node. */
  private rejectionOf(pod: Pod): Failure | null {
    const { node } = this.host;
    if (this.isShuttingDown)
      return { reason: 'NodeShutdown', message: 'Pod was rejected as the node is shutting down.' };
    if (node.isImplicit || !pod.spec.nodeName) return null;
    const [short] = node.shortages(pod.spec, pod);
    if (short) {
      const unit = short === 'cpu' ? 1000 : 1;
      const requested = describeResources(pod.spec).request[short] ?? 0;
      const amounts = { requested, used: (node.requested[short] ?? 0) - requested, capacity: node.capacity(short) };
      const figures = Object.entries(amounts).map(([name, amount]) => `${name}: ${Math.round(amount * unit)}`);
      return refusal(`OutOf${short}`, `Node didn't have enough resource: ${short}, ${figures.join(', ')}`);
    }
    if (!node.suits(pod.spec))
      return refusal(
        'NodeAffinity',
        "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector",
      );
    if (node.hasPortClash(pod))
      return refusal(
        'NodePorts',
        "Predicate NodePorts failed: node(s) didn't have free ports for the requested pod ports",
      );
    return node.untolerated(tolerationsOf(pod.spec, pod.pinnedNode !== null), 'NoExecute')
      ? refusal('TaintToleration', "Predicate TaintToleration failed: node(s) had taints that the pod didn't tolerate")
      : null;
  }

  // on demand: nodes
  private reject(pod: Pod, { reason, message }: Failure, cause: EntryId): void {
    const { pods } = this.api;
    const text = `The kubelet of ${this.host.node.name} does not admit ${pod.name}, which fails with ${reason}.`;
    const entry = pod.record({ rule: 'pod-rejected', text, cause, path: pod.specPath('nodeName'), data: { reason } });
    pod.recorder.event('Warning', reason, null, message.replace(REJECTED, ''), entry);
    for (const { name } of allContainers(pod.spec)) pod.recorder.activity(name, 'failed', reason, entry);
    pods.setStatus(pod, { ...pod.status, phase: 'Failed', reason, message }, entry);
    if (pod.deletion) pods.remove(pod, entry);
    this.host.release(pod);
  }

  private startWorker(runtime: Runtime, cause: EntryId): void {
    const { api, host, faults, pleg, images, restartedAt } = this;
    const { pod } = runtime;
    const { scenario } = api.context;
    const ordering = this.reorders.reduce(
      (base, reorder) => reorder(base, pod.spec, scenario),
      shippedOrdering(scenario.features),
    );
    const order = ordering.edges(pod.spec);
    pod.recorder.ordered(order);
    if (!runtime.sandbox) markWaits({ pod, order }, cause, allContainers(pod.spec));
    const node = { api, node: host.node, faults, pleg, images, restartedAt, kubelet: this };
    const worker = new PodWorker(node, runtime, ordering, order, cause);
    this.workers.set(pod, worker);
    worker.finished.onSet((entry) => this.isConnected && this.retire(pod, entry));
    if (pod.deletion) this.handleUpdate(pod, cause);
  }

  private retire(pod: Pod, cause: EntryId): void {
    const { claims, pods } = this.api;
    this.workers.delete(pod);
    for (const claim of claims.of(pod)) claim.setMounted(pod, false);
    if (pod.deletion) pods.remove(pod, cause);
    this.host.release(pod);
  }

  disconnect(cause: EntryId): void {
    this.isConnected = false;
    this.api.nodes.setRenewing(this.host.node, false, cause);
  }

  /** Reports the node and its pods to the API, and catches up with what it has missed. */
  // on demand: nodes
  connect(runtimes: Iterable<Runtime>, cause: EntryId): void {
    const { nodes } = this.api;
    const { node } = this.host;
    this.isConnected = true;
    nodes.setRenewing(node, true, cause);
    if (node.ready !== 'True') nodes.update(node, { ready: 'True' }, cause);
    for (const runtime of [...runtimes]) {
      const worker = this.workers.get(runtime.pod);
      if (!worker) this.add(runtime, cause);
      else {
        worker.status.publish(cause);
        if (worker.finished.isSet) this.retire(runtime.pod, cause);
        else this.handleUpdate(runtime.pod, cause);
      }
    }
  }

  /** Hears of a change to a pod in the API. */
  notice(pod: Pod): void {
    const { cause } = pod;
    this.api.context.clock.after(LATENCY.watch, () => this.handleUpdate(pod, cause));
  }

  /** Returns whether it has the pod. Mirrors `evictPod` in eviction/eviction_manager.go. */
  // on demand: nodes
  evictForPressure(pod: Pod, softGrace: number | undefined, cause: EntryId): boolean {
    if (!this.workers.has(pod)) return false;
    const { features } = pod.context.scenario;
    const own = pod.spec.terminationGracePeriodSeconds;
    const grace = softGrace && features.has('softEvictionGraceIsCapped') ? Math.min(softGrace, own) : (softGrace ?? 0);
    const text = `The node is short of memory, so the kubelet evicts ${pod.name}${softGrace === undefined ? ' at once: a hard eviction' : ': a soft eviction'}.`;
    const entry = pod.record({ rule: 'pod-evicted', text, cause });
    const message = 'The node was low on resource: memory.';
    pod.recorder.event('Warning', 'Evicted', null, message, entry);
    this.disrupt(pod, { because: 'it is evicted', grace, failure: { reason: 'Evicted', message }, cause: entry });
    return true;
  }

  /** Mirrors `killPods` in nodeshutdown/. */
  // on demand: nodes
  shutDown(nodeGrace: number, cause: EntryId): void {
    this.isShuttingDown = true;
    if (this.isConnected) this.api.nodes.update(this.host.node, { ready: 'False' }, cause);
    const failure = { reason: 'Terminated', message: 'Pod was terminated in response to imminent node shutdown.' };
    for (const pod of this.workers.keys()) {
      const own = pod.spec.terminationGracePeriodSeconds;
      const text = `The node shuts down. ${pod.name} gets the smaller of its own ${own} s and the node's ${nodeGrace} s.`;
      const entry = pod.record({ rule: 'node-shutdown', text, cause });
      this.disrupt(pod, { because: 'its node shuts down', grace: Math.min(own, nodeGrace), failure, cause: entry });
    }
  }

  private disrupt(pod: Pod, termination: Required<Termination>): void {
    if (this.isConnected)
      this.api.pods.markDisrupted(pod, 'TerminationByKubelet', termination.failure.message, termination.cause);
    this.workers.get(pod)?.terminate(termination);
  }

  /** Drops everything at once. Containers run on. */
  halt(): void {
    for (const worker of this.workers.values()) worker.halt();
    this.workers.clear();
  }

  private handleUpdate(pod: Pod, cause: EntryId): void {
    const worker = this.isConnected ? this.workers.get(pod) : undefined;
    if (pod.deletion) worker?.terminate({ because: 'it is being deleted', cause: pod.deletion.cause });
    else worker?.trigger(cause);
  }
}
