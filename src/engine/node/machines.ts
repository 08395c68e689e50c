import { formatDuration } from '../../scenario/duration.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { NodeState } from '../../trace/node.ts';
import type { ApiServer } from '../api/api-server.ts';
import type { Node } from '../api/nodes.ts';
import type { Pod } from '../api/pod.ts';
import type { Timer } from '../clock/clock.ts';
import { LATENCY, PERIOD } from '../clock/latencies.ts';
import { Notifier } from '../clock/task.ts';
import type { ContainerProcess, PodWorld } from '../process/contract.ts';
import { createWorld } from '../process/world.ts';
import type { Faults } from './faults.ts';
import { type Host, Kubelet } from './kubelet/kubelet.ts';
import type { Reorder } from './kubelet/plan.ts';
import { ClusterNetwork, KubeProxy } from './network.ts';
import { Runtime } from './runtime.ts';

type Outage = NonNullable<NodeState['outage']>;

/** The computer behind a node: what outlasts its kubelet, and the switches for its power and its network. */
export class Machine implements Host {
  readonly runtimes = new Map<Pod, Runtime>();
  images: Set<string> | undefined = undefined;
  /** Null while it is not running. */
  kubelet: Kubelet | null;
  /** Those in force, oldest first. */
  outages: readonly Outage[] = [];
  readonly proxy: KubeProxy;
  /** The entry of the loss of its network; null while it reaches the API server and the other nodes. */
  cutOffBy: EntryId | null = null;
  /** Raised when it loses or regains its power or its network, and when its proxy has caught up. */
  readonly changed = new Notifier();
  private poweredOffBy: EntryId | null = null;
  private startTimer: Timer | undefined = undefined;

  constructor(
    readonly node: Node,
    private readonly machines: Machines,
  ) {
    this.kubelet = this.newKubelet(null);
    this.proxy = new KubeProxy(machines.network);
  }

  /** The entry of the loss of its power or its network; null while connections reach it. */
  get unreachableBy(): EntryId | null {
    return this.poweredOffBy ?? this.cutOffBy;
  }

  /** Takes a pod that has been bound to the node. */
  add(pod: Pod): void {
    const { faults, network, runtimes } = this.machines;
    const runtime = new Runtime(pod, createWorld(pod.context, pod, network.join(pod)), faults);
    runtimes.set(pod, runtime);
    this.runtimes.set(pod, runtime);
    this.kubelet?.add(runtime, pod.cause);
  }

  release(pod: Pod): void {
    this.runtimes.get(pod)?.finish();
    this.runtimes.delete(pod);
    this.machines.runtimes.delete(pod);
  }

  /** Returns the entry that tells of it. `length` is only for that entry. */
  // on demand: nodes
  beginOutage(outage: Exclude<Outage, 'shutdownNode'>, length: number, cause: EntryId): EntryId {
    const { context } = this.machines.api;
    const { name } = this.node;
    const lasting = length < Infinity ? ` for ${formatDuration(length)}` : '';
    const text = {
      reboot: `${name} loses power${lasting}. Nothing tells the API, which goes on showing its pods as they were.`,
      partition: `${name} is cut off${lasting}. Its containers run on, but it neither hears from the API nor reports to it.`,
      stopKubelet: `The kubelet of ${name} is away${lasting}. Containers run on, but none is probed, restarted or stopped.`,
    }[outage];
    const entry = context.record({ rule: 'node-silent', text, cause, data: { node: name, outage } });
    if (!this.outages.includes(outage)) this.outages = [...this.outages, outage];
    if (outage === 'reboot') this.poweredOffBy = entry;
    if (outage === 'partition') {
      this.cutOffBy = entry;
      this.proxy.disconnect();
      this.kubelet?.disconnect(entry);
    } else {
      this.kubelet?.halt();
      this.kubelet = null;
      this.machines.api.nodes.setRenewing(this.node, false, entry);
    }
    for (const [pod, runtime] of outage === 'reboot' ? this.runtimes : []) {
      const text = `The containers of ${pod.name} die with ${name}, with no signal and no hook.`;
      runtime.losePower(pod.record({ rule: 'node-reboot', text, cause: entry }));
    }
    this.announce(entry);
    return entry;
  }

  // on demand: nodes
  endOutage(outage: Outage, cause: EntryId): void {
    const { context } = this.machines.api;
    const { name } = this.node;
    const text =
      outage === 'stopKubelet'
        ? `The kubelet of ${name} starts again, knowing nothing of its back-offs and probe results.`
        : `${name} has its ${outage === 'reboot' ? 'power' : 'network'} back.`;
    const entry = context.record({ rule: 'node-back', text, cause, data: { node: name } });
    this.outages = this.outages.filter((one) => one !== outage && (one !== 'shutdownNode' || outage !== 'reboot'));
    if (outage === 'partition') this.cutOffBy = null;
    if (outage === 'reboot') {
      this.poweredOffBy = null;
      for (const runtime of this.runtimes.values()) runtime.recover();
    }
    this.announce(entry);
  }

  // on demand: nodes
  shutDown(grace: number, cause: EntryId): void {
    if (!this.outages.includes('shutdownNode')) this.outages = [...this.outages, 'shutdownNode'];
    this.machines.api.nodes.record(this.node, { outage: 'shutdownNode' }, cause);
    this.kubelet?.shutDown(grace, cause);
  }

  /** Tells of a change of outages, and lets the kubelet start or reconnect if it now can. */
  private announce(cause: EntryId): void {
    const { context, nodes } = this.machines.api;
    nodes.record(
      this.node,
      { outage: this.outages.includes('reboot') ? 'reboot' : (this.outages.at(-1) ?? null) },
      cause,
    );
    this.changed.notify();
    this.startTimer?.cancel();
    if (this.outages.length > 0) return;
    const silence = context.clock.now - (this.node.silentSince ?? context.clock.now);
    const rejoining = silence < PERIOD.deadConnection ? LATENCY.resume : LATENCY.reconnect;
    // The lease is retried more eagerly than the watch.
    if (this.kubelet) nodes.setRenewing(this.node, true, cause);
    this.startTimer = context.clock.after(this.kubelet ? rejoining : LATENCY.kubeletStart, () => {
      this.kubelet ??= this.newKubelet(context.clock.now);
      this.kubelet.connect(this.runtimes.values(), cause);
      this.proxy.connect();
      this.changed.notify();
    });
  }

  private newKubelet(restartedAt: number | null): Kubelet {
    const { api, faults, reorders } = this.machines;
    return new Kubelet(api, this, faults, reorders, restartedAt);
  }
}

/** Every node's machine. One comes into being when it is first asked for. */
export class Machines {
  /** One for each pod that is on a machine. It stays while a force-deleted pod's containers do. */
  readonly runtimes = new Map<Pod, Runtime>();
  readonly network: ClusterNetwork;
  private readonly byName = new Map<string, Machine>();

  constructor(
    readonly api: ApiServer,
    readonly faults: Faults,
    readonly reorders: readonly Reorder[],
  ) {
    this.network = new ClusterNetwork(this);
    // One watch stands for those of all kubelets, each of which selects the pods of its node.
    api.pods.watch(
      (pod, change) => {
        if (pod.node === null) return;
        if (change === 'scheduled') this.get(pod.node).add(pod);
        else this.byName.get(pod.node)?.kubelet?.notice(pod);
      },
      ['scheduled', 'updated', 'deleting'],
    );
  }

  get(name: string): Machine {
    let machine = this.byName.get(name);
    if (!machine) this.byName.set(name, (machine = new Machine(this.api.nodes.get(name), this)));
    return machine;
  }

  machineOf({ node }: Pod): Machine | undefined {
    return this.byName.get(node ?? '');
  }

  /** The inside of a pod, from its scheduling until all its containers are gone for good. */
  worldOf(pod: Pod): PodWorld | undefined {
    return this.runtimes.get(pod)?.world;
  }

  /** A container's running process, whatever the pod's status says. */
  processOf(pod: Pod, container: string): ContainerProcess | undefined {
    return this.runtimes.get(pod)?.running(container)?.process;
  }

  /** Completes the trace of every pod that is still on a machine. */
  finish(): void {
    for (const machine of this.byName.values()) machine.kubelet?.halt();
    for (const runtime of this.runtimes.values()) runtime.finish();
  }
}
