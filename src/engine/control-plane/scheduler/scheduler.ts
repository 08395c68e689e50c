import { formatDuration } from '../../../scenario/duration.ts';
import { allContainers } from '../../../scenario/model/containers.ts';
import { writeTaint } from '../../../scenario/model/node.ts';
import { formatBytes, writeQuantity } from '../../../scenario/quantity.ts';
import type { Entry, EntryId } from '../../../trace/entry.ts';
import { conditionOf, isTerminal } from '../../../trace/status.ts';
import type { ApiServer } from '../../api/api-server.ts';
import { Node, tolerationsOf } from '../../api/nodes.ts';
import type { PodChange } from '../../api/pod-store.ts';
import { describeResources, type Pod } from '../../api/pod.ts';
import { LATENCY } from '../../clock/latencies.ts';
import { SchedulerCache } from './cache.ts';
import { bestNode, filterFor, type Misfit } from './plugins.ts';

/** How many nodes an entry names for each reason. */
const NODES_NAMED = 10;
/** `minCandidateNodesAbsolute`: preemption looks no further once it has this many nodes to choose from. */
const PREEMPTION_CANDIDATES = 100;

/** Where each kind of misfit stands in a pod spec. */
const FIELDS: Partial<Record<Misfit['kind'], string[]>> = {
  spread: ['topologySpreadConstraints'],
  affinity: ['affinity', 'podAffinity'],
  antiAffinity: ['affinity', 'podAntiAffinity'],
  volume: ['volumes'],
};

/** Why a pod stays Pending. */
interface Diagnosis {
  reason: 'Unschedulable' | 'SchedulingGated';
  message: string;
  /** Ends the sentence "Pod NAME stays Pending:". */
  why: string;
  kinds: Misfit['kind'][];
  reasons?: NonNullable<Entry['reasons']>;
  cause?: EntryId | null;
}

interface Preemption {
  node: Node;
  /** The most important first. */
  victims: Pod[];
  /** How many of them a budget would not let go. */
  violations: number;
}

/** Binds pods to nodes, highest priority first, and preempts for those that fit on none. Mirrors pkg/scheduler. */
export class Scheduler {
  private readonly cache: SchedulerCache;
  /** Each with the entry of why it waits, once it does. */
  private readonly pending = new Map<Pod, EntryId | null>();
  /** Pods that have preempted others, with the node where room is coming free for them. */
  private readonly nominated = new Map<Pod, Node>();
  /** With a node for each pod: the nodes that have had none yet, DaemonSets' aside. */
  private readonly unused = new Set<Node>();
  /** In the rollout drill: the nodes that each workload has been on. */
  private readonly visited = new Map<string, Set<Node>>();
  /** The entry of the latest change that may let a pending pod in. */
  private cause: EntryId | null = null;
  /** In a large cluster, each search for a node begins where the last one ended. */
  private nextStart = 0;
  private isDue = false;

  constructor(private readonly api: ApiServer) {
    this.cache = new SchedulerCache(api.objects);
  }

  start(): void {
    const { pods, nodes, objects } = this.api;
    objects.watch(({ manifest, cause }) => manifest.kind === 'PersistentVolumeClaim' && this.retry(cause));
    if (nodes.areOnePerPod) for (const node of nodes.present.values()) this.unused.add(node);
    pods.watch((pod, change) => this.noticePod(pod, change));
    nodes.watch((node, change) => {
      if (change === 'added' && nodes.areOnePerPod) this.unused.add(node);
      if (change === 'removed') this.unused.delete(node);
      if (change !== 'lease') this.retry(node.cause);
    });
  }

  private noticePod(pod: Pod, change: PodChange): void {
    const isOver = change === 'removed' || isTerminal(pod.status.phase);
    if (change === 'status' && !isOver) return;
    const node = this.cache.nodeOf(pod);
    if (isOver) {
      this.pending.delete(pod);
      if (!this.nominated.delete(pod) && !node) return;
      this.cache.remove(pod);
    } else if (change === 'created') this.pending.set(pod, null);
    else if (node && change !== 'scheduled') {
      this.cache.remove(pod);
      this.cache.add(pod, node);
    }
    this.retry(pod.cause);
  }

  private retry(cause: EntryId | null): void {
    this.cause = cause ?? this.cause;
    if (this.isDue || this.pending.size === 0) return;
    this.isDue = true;
    this.api.context.clock.after(LATENCY.scheduling, () => this.schedulePending());
  }

  private schedulePending(): void {
    const { cause } = this;
    const queue = [...this.pending.keys()].sort((a, b) => b.priority - a.priority);
    // Until something is bound, the pods of one template fail alike.
    let failed: { pod: Pod; diagnosis: Diagnosis } | null = null;
    let hasBound = false;
    for (const pod of queue) {
      if (!this.pending.has(pod)) continue;
      const outcome: Node | Diagnosis =
        failed && this.areAlike(failed.pod, pod) ? failed.diagnosis : this.findNode(pod);
      if (outcome instanceof Node) {
        this.bind(pod, outcome, cause);
        hasBound = true;
        failed = null;
      } else {
        this.hold(pod, outcome, cause);
        failed = { pod, diagnosis: outcome };
      }
    }
    this.isDue = false;
    if (hasBound) this.retry(null);
  }

  private areAlike(a: Pod, b: Pod): boolean {
    const isPlain = (pod: Pod): boolean => pod.pinnedNode === null && !this.nominated.has(pod);
    return a.spec === b.spec && a.metadata.labels === b.metadata.labels && isPlain(a) && isPlain(b);
  }

  private findNode(pod: Pod): Node | Diagnosis {
    const { nodes } = this.api;
    const { nodeName, schedulingGates } = pod.spec;
    if (schedulingGates?.length) {
      const message = 'Scheduling is blocked due to non-empty scheduling gates';
      return { reason: 'SchedulingGated', message, why: 'it has scheduling gates', kinds: [] };
    }
    // A pod that names its node passes the scheduler by.
    if (nodeName && pod.pinnedNode === null) {
      const why = `there is no node ${nodeName}`;
      return (
        nodes.present.get(nodeName) ??
        (nodes.areImplicit ? nodes.add(nodes.draft(nodeName), null) : unschedulable(why, why, ['selector']))
      );
    }
    const claim = this.missingClaim(pod);
    if (claim) {
      const message = `0/${nodes.present.size || 1} nodes are available: persistentvolumeclaim "${claim}" not found.`;
      const cause = pod.absenceOf(`persistentvolumeclaim/${claim}`);
      return { ...unschedulable(message, `its claim ${claim} does not exist`, ['volume']), cause };
    }
    const reserved = (this.nominated.size > 0 ? [...this.nominated] : []).filter(
      ([other]) => other !== pod && other.priority >= pod.priority,
    );
    for (const [other, node] of reserved) this.assume(other, node, describeResources(other.spec).request);
    const outcome = this.chooseNode(pod);
    const preemption = outcome instanceof Node ? null : this.planPreemption(pod, outcome);
    for (const [other, node] of reserved) this.assume(other, node, null);
    if (outcome instanceof Node) return outcome;
    if (typeof preemption !== 'string' && preemption) this.preempt(pod, preemption);
    return this.diagnose(pod, outcome, typeof preemption === 'string' ? preemption : null);
  }

  private missingClaim(pod: Pod): string | undefined {
    if (!pod.spec.volumes) return undefined;
    const missing = pod.context.scenario.settings.missing?.map((reference) => reference.toLowerCase());
    const isMissing = (name: string): boolean =>
      pod.absenceOf(`persistentvolumeclaim/${name}`) !== null ||
      ['persistentvolumeclaim', 'pvc'].some((kind) => missing?.includes(`${kind}/${name}`));
    return pod.spec.volumes.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []).find(isMissing);
  }

  /** The best node, or why each one is out. */
  private chooseNode(pod: Pod): Node | Map<Node, Misfit> {
    const { api, cache } = this;
    const { nodes } = api;
    const filter = filterFor(pod, api, cache);
    const isMoving = api.context.scenario.settings.drill === 'rollout' && pod.revision > 1;
    // Which implicit node a pod lands on is a guess, and a guess must not make it wait for a volume.
    const claims = nodes.areImplicit && !isMoving ? api.claims.of(pod) : undefined;
    const volumeUser = claims
      ?.find(({ users }) => users.size > 0)
      ?.users.values()
      .next().value;
    const wanted = pod.pinnedNode ?? this.nominated.get(pod)?.name ?? volumeUser?.node;
    const obvious = wanted ? nodes.present.get(wanted) : undefined;
    if (obvious && !filter(obvious)) return obvious;

    const isAlone = nodes.areOnePerPod && pod.pinnedNode === null;
    if (isAlone && nodes.isGrowing && this.unused.size === 0) return this.addNode(filter);

    const fitting: Node[] = [];
    const misfits = new Map<Node, Misfit>();
    const candidates = [...(isAlone ? this.unused : nodes.present.values())];
    const enough = nodesToFind(candidates.length);
    for (let looked = 0; looked < candidates.length && fitting.length < enough; looked++) {
      const node = candidates[(this.nextStart + looked) % candidates.length] as Node;
      const found = filter(node);
      if (found) misfits.set(node, found);
      else fitting.push(node);
    }
    if (fitting.length === enough) this.nextStart += fitting.length + misfits.size;
    const unvisited = isMoving ? fitting.filter((node) => !this.visited.get(pod.workload)?.has(node)) : [];
    const best = bestNode(pod, unvisited.length > 0 ? unvisited : fitting, api, cache);
    if (best || !nodes.isGrowing || pod.pinnedNode !== null) return best ?? misfits;
    const added = this.addNode(filter);
    return added instanceof Node || misfits.size === 0 ? added : misfits;
  }

  /** A further implicit node, or why the pod would not fit on that either. */
  private addNode(filter: (node: Node) => Misfit | null): Node | Map<Node, Misfit> {
    const node = this.api.nodes.draft();
    const found = filter(node);
    return found ? new Map([[node, found]]) : this.api.nodes.add(node, null);
  }

  /** Counts a pod as on a node with these amounts, or with null as off it, to try something out. */
  private assume(pod: Pod, node: Node, amounts: Parameters<Node['grant']>[1]): void {
    node.grant(pod, amounts);
    if (amounts) this.cache.add(pod, node);
    else this.cache.remove(pod);
  }

  /** The victims to make room with, or in the scheduler's words why there are none. Null while earlier victims are leaving. Mirrors framework/preemption. */
  // on demand: nodes
  private planPreemption(pod: Pod, misfits: Map<Node, Misfit>): Preemption | string | null {
    if (!pod.mayPreempt) return 'not eligible due to preemptionPolicy=Never.';
    const nominated = this.nominated.get(pod);
    const isMakingRoom = (other: Pod): boolean => other.deletion !== null && other.priority < pod.priority;
    if (nominated && misfits.get(nominated)?.isResolvable && [...nominated.grants.keys()].some(isMakingRoom))
      return null;
    this.nominated.delete(pod);

    const candidates: Preemption[] = [];
    const reasons: string[] = [];
    for (const [node, { isResolvable }] of misfits) {
      const found = isResolvable ? this.selectVictims(pod, node) : ['Preemption is not helpful for scheduling'];
      if (Array.isArray(found)) reasons.push(...found);
      else if (candidates.push(found) >= PREEMPTION_CANDIDATES) break;
    }
    const cost = ({ violations, victims }: Preemption): number[] => [
      violations,
      victims[0]?.priority ?? 0,
      victims.reduce((sum, { priority }) => sum + priority + 2 ** 31, 0),
      -(victims[0]?.createdAt ?? 0),
    ];
    const isCheaper = (a: number[], b: number[]): number =>
      a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;
    return candidates.sort((a, b) => isCheaper(cost(a), cost(b)))[0] ?? availability(misfits.size, reasons);
  }

  /** Takes every lesser pod off a node, then spares as many as still let the pod in. Mirrors `SelectVictimsOnNode`. */
  private selectVictims(pod: Pod, node: Node): Preemption | string[] {
    const { api, cache } = this;
    const lesser =
      pod.priority > api.pods.lowestPriority ? [...node.grants].filter(([other]) => other.priority < pod.priority) : [];
    if (lesser.length === 0) return ['No preemption victims found for incoming pod'];
    for (const [other] of lesser) this.assume(other, node, null);
    const hopeless = filterFor(pod, api, cache)(node);

    const allowed = new Map<object, number>();
    const violates = (other: Pod): boolean =>
      api.evictions.budgetsOf(other).filter((budget) => {
        const left = (allowed.get(budget) ?? api.evictions.disruptionsAllowed(budget)) - 1;
        allowed.set(budget, left);
        return left < 0;
      }).length > 0;
    const ranked = lesser
      .sort(([a], [b]) => b.priority - a.priority || a.index - b.index)
      .map(([other, amounts]) => ({ other, amounts, isProtected: violates(other) }));
    const victims = ranked
      .toSorted((a, b) => Number(b.isProtected) - Number(a.isProtected))
      .filter(({ other, amounts }) => {
        this.assume(other, node, amounts);
        if (hopeless || !filterFor(pod, api, cache)(node)) return false;
        this.assume(other, node, null);
        return true;
      });
    for (const { other, amounts } of victims) this.assume(other, node, amounts);
    if (hopeless) return hopeless.reasons;
    const violations = victims.filter(({ isProtected }) => isProtected).length;
    return { node, victims: ranked.filter((one) => victims.includes(one)).map(({ other }) => other), violations };
  }

  // on demand: nodes
  private preempt(pod: Pod, { node, victims }: Preemption): void {
    const { pods } = this.api;
    for (const [other, reserved] of this.nominated)
      if (reserved === node && other.priority < pod.priority) this.nominated.delete(other);
    this.nominated.set(pod, node);
    for (const victim of victims) {
      const entry = victim.record({
        rule: 'pod-preempted',
        text: `The scheduler preempts ${victim.name} (priority ${victim.priority}) to make room on ${node.name} for ${pod.name} (priority ${pod.priority}), which waits until it is gone.`,
        cause: pod.cause,
        path: pod.specPath('priorityClassName'),
        data: { by: pod.name, node: node.name },
      });
      victim.recorder.event('Normal', 'Preempted', null, `Preempted by pod ${pod.uid} on node ${node.name}`, entry);
      pods.markDisrupted(
        victim,
        'PreemptionByScheduler',
        'default-scheduler: preempting to accommodate a higher priority pod',
        entry,
      );
      pods.delete(victim, entry);
    }
    // A victim that is gone at once is not heard of during this pass.
    this.api.context.clock.soon(() => victims.some(({ removed }) => removed) && this.retry(null));
  }

  // on demand: nodes
  private diagnose(pod: Pod, misfits: Map<Node, Misfit>, preemption: string | null): Diagnosis {
    if (misfits.size === 0) return unschedulable('no nodes available to schedule pods', 'there is no node', []);
    const byReason = new Map<string, { reason: string; count: number; nodes: string[] }>();
    const kinds = new Set<Misfit['kind']>();
    for (const [node, { kind, reasons }] of misfits) {
      kinds.add(kind);
      for (const reason of reasons) {
        const group = byReason.get(reason) ?? { reason, count: 0, nodes: [] };
        if (++group.count <= NODES_NAMED) group.nodes.push(node.name);
        byReason.set(reason, group);
      }
    }
    const claims = this.api.context.scenario.features.has('schedulerDeallocatesClaims')
      ? ' no new claims to deallocate,'
      : '';
    const tally = availability(
      misfits.size,
      [...misfits.values()].flatMap(({ reasons }) => reasons),
    );
    const message = preemption === null ? tally : `${tally}${claims} preemption: ${preemption}`;
    return { ...unschedulable(message, explain(pod, misfits, this.api), [...kinds]), reasons: [...byReason.values()] };
  }

  // on demand: nodes
  private hold(pod: Pod, { reason, message, why, kinds, reasons, cause: own }: Diagnosis, cause: EntryId | null): void {
    if (conditionOf(pod.status, 'PodScheduled')?.message === message) return;
    const isFirst = this.pending.get(pod) === null;
    const selector = pod.spec.nodeName
      ? ['nodeName']
      : pod.spec.nodeSelector
        ? ['nodeSelector']
        : ['affinity', 'nodeAffinity'];
    const field = kinds.map((kind) => (kind === 'selector' ? selector : FIELDS[kind])).find(Boolean) ?? [];
    const entry = pod.record({
      rule: 'pod-unschedulable',
      text: `Pod ${pod.name} stays Pending: ${why}.`,
      cause: own ?? (isFirst ? pod.cause : cause),
      path: pod.specPath(...field),
      data: { reasons: kinds.join(',') },
      reasons,
    });
    this.pending.set(pod, entry);
    for (const { name } of allContainers(pod.spec)) pod.recorder.activity(name, 'waiting', 'waits for a node', entry);
    this.api.pods.setCondition(pod, { type: 'PodScheduled', status: 'False', reason, message }, entry);
    if (reason === 'Unschedulable' && !pod.spec.nodeName)
      pod.recorder.event('Warning', 'FailedScheduling', null, message, entry);
  }

  private bind(pod: Pod, node: Node, cause: EntryId | null): void {
    const { name, metadata, workload, spec } = pod;
    const entry =
      this.pending.get(pod) === null
        ? pod.cause
        : pod.record({
            rule: 'pod-scheduled',
            text: `Pod ${name} is scheduled to ${node.name}, ${formatDuration(pod.context.clock.now - pod.createdAt)} after its creation.`,
            cause,
            data: { node: node.name },
          });
    this.pending.delete(pod);
    this.nominated.delete(pod);
    if (pod.pinnedNode === null) this.unused.delete(node);
    if (pod.context.scenario.settings.drill === 'rollout')
      this.visited.set(workload, (this.visited.get(workload) ?? new Set<Node>()).add(node));
    this.cache.add(pod, node);
    const message = `Successfully assigned ${metadata.namespace}/${name} to ${node.name}`;
    if (!spec.nodeName) pod.recorder.event('Normal', 'Scheduled', null, message, entry);
    this.api.pods.bind(pod, node, entry);
  }
}

/** In a large cluster the scheduler scores only some of the nodes that fit. Mirrors `numFeasibleNodesToFind`. */
function nodesToFind(total: number): number {
  const percent = Math.max(5, 50 - Math.floor(total / 125));
  return Math.max(100, Math.floor((total * percent) / 100));
}

function unschedulable(message: string, why: string, kinds: Misfit['kind'][]): Diagnosis {
  return { reason: 'Unschedulable', message, why, kinds };
}

/** Mirrors `FitError.Error`. */
function availability(total: number, reasons: string[]): string {
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const parts = [...counts].map(([reason, count]) => `${count} ${reason}`).sort();
  return `0/${total} nodes are available: ${parts.join(', ')}.`;
}

/** The reasons in plain words, each with its nodes. */
function explain(pod: Pod, misfits: Map<Node, Misfit>, api: ApiServer): string {
  const { cpu = 0, memory = 0 } = describeResources(pod.spec).request;
  const request = `its effective request of ${writeQuantity('cpu', cpu)} CPU and ${formatBytes(memory)}`;
  const isPlainShortage = ({ kind, reasons }: Misfit): boolean =>
    kind === 'resources' && reasons.some((one) => /cpu|memory/.test(one));
  if ([...misfits.values()].every(isPlainShortage)) return `no node has room for ${request}`;
  const phraseFor = (node: Node, found: Misfit): string => {
    switch (found.kind) {
      case 'cordon':
        return 'NODES IS cordoned';
      case 'taint': {
        const taint = node.untolerated(tolerationsOf(pod.spec, pod.pinnedNode !== null));
        return `it does not tolerate the taint ${taint && writeTaint(taint)} of NODES`;
      }
      case 'selector':
        return 'it does not select NODES';
      case 'hostPort':
        return 'its host port is taken on NODES';
      case 'resources':
        return `there is no room on NODES${isPlainShortage(found) ? ` for ${request}` : ` (${found.reasons.join(', ')})`}`;
      case 'volume':
        return `another pod uses its ReadWriteOncePod claim ${api.claims.of(pod).find(({ mode }) => mode === 'ReadWriteOncePod')?.name}`;
      case 'spread':
        return found.isResolvable ? 'on NODES it would exceed maxSkew' : 'its topology key is missing on NODES';
      case 'affinity':
        return 'no pod that it must be near is at NODES';
      case 'antiAffinity':
        return 'pod anti-affinity keeps it off NODES';
    }
  };
  const groups = new Map<string, string[]>();
  for (const [node, found] of misfits) {
    if (pod.pinnedNode !== null && node.name !== pod.pinnedNode) continue;
    const phrase = phraseFor(node, found);
    const names = groups.get(phrase) ?? [];
    names.push(node.name);
    groups.set(phrase, names);
  }
  const phrases = [...groups].map(([phrase, names]) =>
    phrase
      .replace(' IS ', names.length > 1 ? ' are ' : ' is ')
      .replace('NODES', () => (names.length > 2 ? `${names.length} nodes` : names.join(' and '))),
  );
  return phrases.join('; ') || `${pod.pinnedNode} is gone`;
}
