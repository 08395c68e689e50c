import { appsOf, sidecarsOf } from '../../scenario/model/containers.ts';
import {
  HOSTNAME_LABEL,
  type NodeDescription,
  selectsNode,
  type Taint,
  tolerates,
  type Toleration,
} from '../../scenario/model/node.ts';
import type { Labels, PodSpec } from '../../scenario/model/pod.ts';
import { listedNodes, standardNode } from '../../scenario/nodes.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { NodeState, TraceNode } from '../../trace/node.ts';
import { invariant } from '../clock/clock.ts';
import { PERIOD } from '../clock/latencies.ts';
import { Notifier } from '../clock/task.ts';
import type { Context } from '../context.ts';
import { describeResources, type Pod } from './pod.ts';

export const NOT_READY_TAINT = 'node.kubernetes.io/not-ready';
export const UNREACHABLE_TAINT = 'node.kubernetes.io/unreachable';
export const UNSCHEDULABLE_TAINT: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const OUT_OF_SERVICE_TAINT = 'node.kubernetes.io/out-of-service';
/** A drill needs other nodes for pods to move to. */
const DRILL_NODES = 3;

/** `lease` means that its kubelet has stopped or resumed renewing it. */
type NodeChange = 'added' | 'updated' | 'lease' | 'removed';
type Amounts = Readonly<Record<string, number>>;

/** A node as the API server holds it. Change it through `NodeStore`. */
export class Node implements NodeDescription {
  readonly name: string;
  readonly labels: Labels;
  readonly allocatable: Record<string, number>;
  ready: NodeState['ready'] = 'True';
  unschedulable: boolean;
  taints: readonly Taint[];
  removed = false;
  /** When its kubelet stopped renewing its lease; null while it does. */
  silentSince: number | null = null;
  /** The entry of its latest change; null while it is as it was at the start. */
  cause: EntryId | null = null;
  /** The pods that are bound to it and have not been removed. */
  readonly pods = new Set<Pod>();
  /** Those that have not finished, with what each has been granted. */
  readonly grants = new Map<Pod, Amounts>();
  /** The sum of the grants, for each resource that can run short. */
  readonly requested: Record<string, number> = {};
  /** Raised when room may have come free. */
  readonly freed = new Notifier();

  constructor(
    { name, labels, allocatable, unschedulable, taints }: NodeDescription,
    /** True for a node that appeared as needed. It suits every node selector. */
    readonly isImplicit: boolean,
    /** Whether DaemonSets cover it. */
    readonly runsDaemons = true,
    /** The first of the nodes that it is a replacement of, or its own name. */
    readonly lineage = name,
  ) {
    this.name = name;
    this.labels = labels;
    this.allocatable = allocatable;
    this.unschedulable = unschedulable;
    this.taints = taints;
  }

  /** Whether an operator has vouched that the machine is off. */
  get isOutOfService(): boolean {
    return this.ready !== 'True' && this.taints.some(({ key }) => key === OUT_OF_SERVICE_TAINT);
  }

  suits(spec: PodSpec): boolean {
    return this.isImplicit || selectsNode(spec, this);
  }

  /** Its value of a topology key. An implicit node is a domain of its own, which its replacement inherits. */
  domain(key: string): string | undefined {
    return Object.hasOwn(this.labels, key) ? this.labels[key] : this.isImplicit ? this.lineage : undefined;
  }

  /** The first taint that keeps a pod with these tolerations off. */
  untolerated(tolerations: readonly Toleration[], only?: Taint['effect']): Taint | undefined {
    return this.taints.find(
      (taint) =>
        (only ? taint.effect === only : taint.effect !== 'PreferNoSchedule') &&
        !tolerations.some((toleration) => tolerates(toleration, taint)),
    );
  }

  /** The resources that would run short if `pod` asked for what `spec` does, or, without one, on the empty node. */
  shortages(spec: PodSpec, pod: Pod | null): string[] {
    const { request } = describeResources(spec);
    const own = pod && this.grants.get(pod);
    const short: string[] = [];
    for (const resource in request) {
      const wanted = request[resource] ?? 0;
      const used = pod ? (this.requested[resource] ?? 0) - (own?.[resource] ?? 0) : 0;
      if (wanted > 0 && used + wanted > this.capacity(resource) + 1e-9) short.push(resource);
    }
    return short;
  }

  /** A node that tells its status in full, as its `pods` shows, has no extended resource that it does not list. */
  capacity(resource: string): number {
    return this.allocatable[resource] ?? (resource.includes('/') && 'pods' in this.allocatable ? 0 : Infinity);
  }

  /** Whether another pod holds a host port that this one needs. */
  // on demand: nodes
  hasPortClash(pod: Pod): boolean {
    const wanted = hostPortsOf(pod.spec);
    if (wanted.length === 0) return false;
    for (const other of this.grants.keys()) {
      for (const held of other === pod ? [] : hostPortsOf(other.spec)) {
        if (wanted.some(({ port, ip }) => port === held.port && (!ip || !held.ip || ip === held.ip))) return true;
      }
    }
    return false;
  }

  /** Sets what a pod has been granted, or with null takes it away. */
  grant(pod: Pod, amounts: Amounts | null): void {
    const before = this.grants.get(pod);
    if (before === (amounts ?? undefined)) return;
    if (amounts) this.grants.set(pod, amounts);
    else this.grants.delete(pod);
    for (const resource in this.allocatable) {
      this.requested[resource] =
        (this.requested[resource] ?? 0) + (amounts?.[resource] ?? 0) - (before?.[resource] ?? 0);
    }
  }
}

const hostPorts = new WeakMap<PodSpec, { port: string; ip: string }[]>();

/** On the host's network every declared port is a host port. An empty `ip` means all addresses. */
function hostPortsOf(spec: PodSpec): { port: string; ip: string }[] {
  let found = hostPorts.get(spec);
  if (!found) {
    const ports = [...sidecarsOf(spec), ...appsOf(spec)].flatMap((container) => container.ports ?? []);
    found = ports.flatMap(({ containerPort, hostPort, protocol, hostIP = '' }) => {
      const number = spec.hostNetwork ? containerPort : hostPort;
      return number ? [{ port: `${number}/${protocol || 'TCP'}`, ip: hostIP === '0.0.0.0' ? '' : hostIP }] : [];
    });
    hostPorts.set(spec, found);
  }
  return found;
}

/** The API server's side of nodes. */
export class NodeStore {
  /** Those that have not been removed, by name, oldest first. */
  readonly present = new Map<string, Node>();
  /** True when the text gives no nodes, so that they appear as needed. */
  readonly areImplicit: boolean;
  /** True when, besides, each pod gets a node to itself. In a drill, pods share a few. */
  readonly areOnePerPod: boolean;
  /** Whether a node appears for a pod that fits on none. */
  isGrowing: boolean;
  private readonly everAdded = new Map<string, { node: Node; trace: TraceNode }>();
  private readonly watchers: ((node: Node, change: NodeChange) => void)[] = [];
  private serial = 1;

  constructor(private readonly context: Context) {
    const { settings, manifests } = context.scenario;
    const listed = listedNodes(settings, manifests);
    this.isGrowing = this.areImplicit = listed === null;
    this.areOnePerPod = this.areImplicit && settings.drill === undefined;
    for (const description of listed ?? []) this.add(new Node(description, false), null);
    const hasDaemons = manifests.some(({ kind }) => kind === 'DaemonSet');
    const initial = listed ? 0 : this.areOnePerPod ? Number(hasDaemons) : DRILL_NODES;
    for (let count = 0; count < initial; count++) this.add(this.draft(), null);
  }

  /** Calls `watcher` inside each change; `node.cause` is its entry. */
  watch(watcher: (node: Node, change: NodeChange) => void): void {
    this.watchers.push(watcher);
  }

  /** A node that has been added, even if it has been removed since. */
  get(name: string): Node {
    const node = this.everAdded.get(name)?.node;
    invariant(node, 'a pod is bound only to a node that exists');
    return node;
  }

  /** The next implicit node, not yet added. With a node for each pod, only the first runs DaemonSets. */
  draft(name = this.nextName()): Node {
    const description = standardNode(this.context.scenario.settings, this.serial, name);
    return new Node(description, true, !this.areOnePerPod || this.everAdded.size === 0);
  }

  /** A node like `old` as the text gave it, not yet added. */
  // on demand: nodes
  draftReplacement(old: Node): Node {
    const name = this.nextName();
    const labels = { ...old.labels, [HOSTNAME_LABEL]: name };
    const taints = old.taints.filter(({ key }) => !key.startsWith('node.kubernetes.io/'));
    const description = { name, labels, taints, unschedulable: false, allocatable: old.allocatable };
    return new Node(description, old.isImplicit, old.runsDaemons, old.lineage);
  }

  add(node: Node, cause: EntryId | null): Node {
    const { recorder, seconds: at } = this.context;
    const { name, labels, ready, unschedulable, taints, isImplicit: implicit } = node;
    const first = { ready, unschedulable, taints, outage: null, draining: false, at, entry: cause };
    const changes = [first];
    const trace = recorder.add('nodes', { name, labels, implicit, createdAt: at, removedAt: null, changes });
    this.everAdded.set(name, { node, trace });
    this.present.set(name, node);
    this.announce(node, 'added', cause);
    return node;
  }

  update(node: Node, change: Partial<Pick<Node, 'ready' | 'unschedulable' | 'taints'>>, cause: EntryId): void {
    Object.assign(node, change);
    this.record(node, change, cause);
    this.announce(node, 'updated', cause);
  }

  /** Heartbeats change nothing while they come, so only their end and their return are played. */
  setRenewing(node: Node, isRenewing: boolean, cause: EntryId): void {
    if (isRenewing === (node.silentSince === null)) return;
    node.silentSince = isRenewing ? null : this.context.clock.now;
    this.announce(node, 'lease', cause);
  }

  remove(node: Node, cause: EntryId): void {
    node.removed = true;
    this.present.delete(node.name);
    const trace = this.everAdded.get(node.name)?.trace;
    if (trace) trace.removedAt = this.context.seconds;
    this.announce(node, 'removed', cause);
  }

  /** Writes a change into the trace, also one that the API does not know of. */
  record({ name }: Node, change: Partial<NodeState>, cause: EntryId): void {
    const trace = this.everAdded.get(name)?.trace;
    if (trace) this.context.recorder.nodeChange(trace, change, cause);
  }

  private nextName(): string {
    for (; ; this.serial++) {
      const name = `node-${this.serial}`;
      if (!this.everAdded.has(name)) return name;
    }
  }

  private announce(node: Node, change: NodeChange, cause: EntryId | null): void {
    node.cause = cause;
    for (const watcher of this.watchers) watcher(node, change);
  }
}

/** What the DefaultTolerationSeconds admission plug-in gives a pod that does not tolerate these taints itself. */
const DEFAULT_TOLERATIONS = [NOT_READY_TAINT, UNREACHABLE_TAINT].map((key) => ({
  key,
  operator: 'Exists',
  effect: 'NoExecute' as const,
  tolerationSeconds: PERIOD.defaultToleration / 1000,
}));
/** Mirrors `AddOrUpdateDaemonPodTolerations`. */
const DAEMON_TOLERATIONS: Toleration[] = [
  ...DEFAULT_TOLERATIONS.map(({ tolerationSeconds, ...forever }) => forever),
  ...['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'].map((name) => ({
    key: `node.kubernetes.io/${name}`,
    operator: 'Exists',
    effect: 'NoSchedule',
  })),
];

/** A pod's own tolerations and those that a cluster adds. */
export function tolerationsOf({ tolerations = [] }: PodSpec, isDaemon: boolean): readonly Toleration[] {
  const added = isDaemon ? DAEMON_TOLERATIONS : DEFAULT_TOLERATIONS;
  if (tolerations.length === 0) return added;
  const isAbout = (own: Toleration, { key, effect }: Toleration): boolean =>
    isDaemon
      ? own.key === key && own.effect === effect && own.operator === 'Exists'
      : (own.key || key) === key && (own.effect || effect) === effect;
  return isDaemon
    ? [...tolerations.filter((own) => !added.some((one) => isAbout(own, one))), ...added]
    : [...tolerations, ...added.filter((one) => !tolerations.some((own) => isAbout(own, one)))];
}
