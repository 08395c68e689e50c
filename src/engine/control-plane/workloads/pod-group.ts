import { formatSeconds } from '../../../scenario/duration.ts';
import { kindOf } from '../../../scenario/model/containers.ts';
import type { PodTemplate } from '../../../scenario/model/pod.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';
import type { EntryId } from '../../../trace/entry.ts';
import { type ContainerStatus, isTerminal } from '../../../trace/status.ts';
import type { ApiServer } from '../../api/api-server.ts';
import type { Node } from '../../api/nodes.ts';
import type { Pod, PodOwner } from '../../api/pod.ts';
import type { Revision } from './revisions.ts';
import { place } from './sets.ts';

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';

/** What sets a victim apart, for each place of its key. */
const REASONS = [
  'it has no node',
  'it is still Pending',
  'it is not Ready',
  'its pod-deletion-cost is lower',
  'its node holds more pods of this workload',
  'it has been Ready for less time',
  '',
  'it has restarted more often',
  'its sidecars have restarted more often',
  'it is newer',
];

interface Ranked {
  pod: Pod;
  /** Decides among pods that are alike. */
  draw: number;
  key: number[];
}

export interface Victim {
  pod: Pod;
  /** Why this pod and not another, as a sentence with a space before it; empty when all go. */
  why: string;
}

/** Which of a set of pods to delete first. Mirrors `ActivePodsWithRanks.Less` in pkg/controller/controller_utils.go. */
export class ScaleDownOrder {
  /** The first victim is last. */
  private ranking: Ranked[] = [];
  private takenSinceRanking = 0;
  private hasChanged = false;
  /** The draws that decide among pods of one age, by the second in which they became Ready. */
  private readonly secondDraws = new Map<number, number>();

  /** `pods` is read afresh at each use. */
  constructor(
    private readonly api: ApiServer,
    private readonly pods: ReadonlySet<Pod>,
  ) {}

  /** To be called when one of the pods has changed. */
  forget(): void {
    this.hasChanged = true;
  }

  take(count: number): Victim[] {
    const victims: Ranked[] = [];
    // Ages move on, but ranking a large set for each pod of a rollout would cost the square of its size.
    if (this.hasChanged || this.takenSinceRanking * 16 >= this.ranking.length) this.rank();
    for (let next; victims.length < count && (next = this.ranking.pop());) {
      if (this.pods.has(next.pod)) victims.push(next);
    }
    this.takenSinceRanking += victims.length;
    const survivor = this.ranking.findLast(({ pod }) => this.pods.has(pod));
    return victims.map(({ pod, key }) => {
      if (!survivor) return { pod, why: '' };
      const reason = REASONS[firstDifference(key, survivor.key)];
      return { pod, why: ` It goes before ${survivor.pod.name} ${reason ? `because ${reason}` : 'by chance'}.` };
    });
  }

  private rank(): void {
    const { context } = this.api;
    // The order is nearly what it was, and then sorting is quick.
    const ranking = this.ranking.filter(({ pod }) => this.pods.has(pod));
    if (ranking.length < this.pods.size) {
      const known = new Set(ranking.map(({ pod }) => pod));
      for (const pod of this.pods)
        if (!known.has(pod)) ranking.push({ pod, draw: context.random('scale-down', pod.name), key: [] });
    }
    const crowds = new Map<Node, number>();
    for (const ranked of ranking) ranked.key = this.keyOf(ranked, this.crowdAround(ranked.pod, crowds));
    this.ranking = ranking.sort(lastVictimFirst);
    this.takenSinceRanking = 0;
    this.hasChanged = false;
  }

  /** How many active pods of its workload share its node. `known` spares counting a node twice. */
  private crowdAround(pod: Pod, known: Map<Node, number>): number {
    if (pod.node === null) return 0;
    const node = this.api.nodes.get(pod.node);
    if (node.grants.size === 1 && pod.isActive) return 1;
    let count = known.get(node);
    if (count === undefined) {
      count = 0;
      for (const other of node.grants.keys()) if (other.workload === pod.workload && other.isActive) count++;
      known.set(node, count);
    }
    return count;
  }

  /** Lower goes first. Ages compare by their power of two, and within one a random UID decides. */
  private keyOf({ pod, draw }: Ranked, crowd: number): number[] {
    const { status, spec, readySince } = pod;
    const { now } = this.api.context.clock;
    const cost = pod.metadata.annotations[DELETION_COST];
    const sidecars =
      spec.initContainers && status.initContainerStatuses.filter(({ name }) => kindOf(spec, name) === 'sidecar');
    return [
      pod.node === null ? 0 : 1,
      status.phase === 'Pending' ? 0 : 1,
      readySince === null ? 0 : 1,
      cost === undefined ? 0 : Number.parseInt(cost, 10) || 0,
      -crowd,
      readySince === null ? 0 : ageClass(now - readySince),
      readySince === null ? 0 : this.drawFor(pod, Math.floor(readySince / 1000)),
      -mostRestarts(status.containerStatuses),
      sidecars ? -mostRestarts(sidecars) : 0,
      ageClass(now - pod.createdAt),
      draw,
      pod.index,
    ];
  }

  private drawFor({ context, workload }: Pod, second: number): number {
    let draw = this.secondDraws.get(second);
    if (draw === undefined) this.secondDraws.set(second, (draw = context.random('scale-down', workload, second)));
    return draw;
  }
}

function lastVictimFirst(a: Ranked, b: Ranked): number {
  const index = firstDifference(a.key, b.key);
  return index < 0 ? 0 : (b.key[index] as number) > (a.key[index] as number) ? 1 : -1;
}

function ageClass(ms: number): number {
  return Math.floor(Math.log2(1 + ms * 1e6));
}

function mostRestarts(statuses: ContainerStatus[]): number {
  return statuses.reduce((most, one) => Math.max(most, one.restartCount), 0);
}

function firstDifference(a: number[], b: number[]): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return index;
  return -1;
}

/** What a group needs of its controller. */
export interface GroupHost {
  readonly api: ApiServer;
  readonly revision: Revision;
  readonly minReadySeconds: number;
  /** Whether a pod with these labels is still its own. */
  selects(pod: Pod): boolean;
  path(...keys: (string | number)[]): SourcePath;
  /** Called on every change of a pod. `moved` says whether one of the group's sets changed. */
  noticePod(pod: Pod, cause: EntryId, moved: boolean): void;
}

export interface NewPod {
  revision: Revision;
  template: PodTemplate;
  name: string;
  node?: string;
  cause: EntryId;
}

// A group's sets, as the bits of `pod.ownerSets`.
const UNFINISHED = 1;
const ACTIVE = 2;
const READY = 4;
const AVAILABLE = 8;
const OUTDATED = 16;

/** The pods of one direct owner, kept sorted into sets so that no controller has to scan them. */
export class PodGroup implements PodOwner {
  replicas: number | null = null;
  /** The entry of the latest change to its sets or its replicas. */
  cause: EntryId | null = null;
  /** Every pod that has not been removed, with the revision that it runs. */
  readonly revisions = new Map<Pod, Revision>();
  /** Neither Succeeded nor Failed. Terminating pods are among them. */
  readonly unfinished = new Set<Pod>();
  readonly active = new Set<Pod>();
  /** These three hold active pods only. */
  readonly ready = new Set<Pod>();
  readonly available = new Set<Pod>();
  readonly outdated = new Set<Pod>();
  readonly scaleDownOrder: ScaleDownOrder;

  constructor(
    private readonly host: GroupHost,
    readonly kind: string,
    readonly name: string,
  ) {
    this.scaleDownOrder = new ScaleDownOrder(host.api, this.active);
  }

  create({ revision, template, name, node, cause }: NewPod): Pod {
    const { manifest, number } = revision;
    const pod = this.host.api.pods.create({ manifest, template, name, owner: this, revision: number, node, cause });
    this.revisions.set(pod, revision);
    this.review(pod, pod.cause);
    return pod;
  }

  deleteAll(pods: Iterable<Pod>, cause: EntryId): void {
    for (const pod of [...pods]) this.host.api.pods.delete(pod, cause);
  }

  /** Lets go of a pod whose labels no longer match. It runs on, and no longer counts. */
  reviewLabels(pod: Pod): void {
    if (!this.revisions.has(pod) || this.host.selects(pod)) return;
    const text = `The labels of ${pod.name} no longer match the selector, so ${this.kind} ${this.name} lets go of it.`;
    const path = this.host.path('selector');
    this.review(pod, pod.record({ rule: 'pod-released', text, cause: pod.cause, path }), false);
  }

  review(pod: Pod, cause: EntryId, isMember = !pod.removed): void {
    const revision = this.revisions.get(pod);
    if (!revision) return;
    if (!isMember) this.revisions.delete(pod);
    const isActive = isMember && pod.isActive;
    const isReady = isActive && pod.isReady;
    if (isActive) this.scaleDownOrder.forget();
    const places =
      (isMember && !isTerminal(pod.status.phase) ? UNFINISHED : 0) |
      (isActive ? ACTIVE : 0) |
      (isReady ? READY : 0) |
      (isReady && this.hasBeenReadyLongEnough(pod) ? AVAILABLE : 0) |
      (isActive && revision !== this.host.revision ? OUTDATED : 0);
    const moves = places ^ pod.ownerSets;
    pod.ownerSets = places;
    if (moves & UNFINISHED) place(this.unfinished, pod, (places & UNFINISHED) > 0);
    if (moves & ACTIVE) place(this.active, pod, isActive);
    if (moves & READY) place(this.ready, pod, isReady);
    if (moves & AVAILABLE) place(this.available, pod, (places & AVAILABLE) > 0);
    if (moves & OUTDATED) place(this.outdated, pod, (places & OUTDATED) > 0);
    const moved = !isMember || moves !== 0;
    if (moved) this.cause = cause;
    this.host.noticePod(pod, cause, moved);
  }

  /** If it has not, the pod is reviewed again when it will have. */
  private hasBeenReadyLongEnough(pod: Pod): boolean {
    const { clock } = this.host.api.context;
    const { minReadySeconds } = this.host;
    const { readySince, cause } = pod;
    const due = (readySince ?? Infinity) + minReadySeconds * 1000;
    if (clock.now >= due) return true;
    clock.at(due, () => {
      const isStale = pod.readySince !== readySince || this.host.minReadySeconds !== minReadySeconds;
      if (isStale || !this.ready.has(pod) || this.available.has(pod)) return;
      const text = `Pod ${pod.name} has been Ready for the ${formatSeconds(minReadySeconds)} of minReadySeconds, so it is available.`;
      this.review(pod, pod.record({ rule: 'pod-available', text, cause, path: this.host.path('minReadySeconds') }));
    });
    return false;
  }
}
