import { formatSeconds } from '../../scenario/duration.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { PriorityClassFields } from '../../scenario/model/node.ts';
import type { Labels, PodSpec, PodTemplate } from '../../scenario/model/pod.ts';
import type { Workload } from '../../scenario/model/scenario.ts';
import { SYSTEM_PRIORITIES } from '../../scenario/nodes.ts';
import type { EntryId } from '../../trace/entry.ts';
import { hasCondition, isTerminal, type PodStatus } from '../../trace/status.ts';
import { invariant } from '../clock/clock.ts';
import { drawName } from '../clock/random.ts';
import { type Context, LimitExceeded } from '../context.ts';
import type { Node, NodeStore } from './nodes.ts';
import type { ObjectStore } from './objects.ts';
import { type ConditionValue, describeResources, Pod, type PodDraft, type PodOwner, withCondition } from './pod.ts';

const POD_CHANGES = ['created', 'scheduled', 'status', 'updated', 'deleting', 'removed'] as const;
export type PodChange = (typeof POD_CHANGES)[number];
const SCHEDULED: ConditionValue = { type: 'PodScheduled', status: 'True' };
type PodWatcher = (pod: Pod, change: PodChange) => void;

export interface PodRequest {
  manifest: Workload;
  /** Default: the manifest's own. */
  template?: PodTemplate;
  /** Five random characters are added to a name that ends in a dash. */
  name: string;
  owner?: PodOwner;
  /** Default: 1. */
  revision?: number;
  /** The node that it must run on, as for a DaemonSet. */
  node?: string | undefined;
  cause: EntryId;
}

/** The API server's side of pods. */
export class PodStore {
  /** Those that have not been removed, oldest first. */
  readonly present = new Set<Pod>();
  private readonly watchers = new Map(POD_CHANGES.map((change) => [change, [] as PodWatcher[]]));
  /** Of all pods so far. */
  lowestPriority = 0;
  private readonly priorityClasses: (PriorityClassFields & { name: string })[];
  private created = 0;
  private readonly namesDrawn = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly objects: ObjectStore,
    private readonly nodes: NodeStore,
    private readonly plugins: readonly { admit?(draft: PodDraft): void }[],
  ) {
    this.priorityClasses = context.scenario.manifests
      .filter(({ kind }) => kind === 'PriorityClass')
      .map(({ metadata, fields }) => ({ ...(fields as PriorityClassFields), name: metadata.name }));
  }

  /** Calls `watcher` inside each change; `pod.cause` is its entry. A watcher that changes pods must defer that. */
  watch(watcher: PodWatcher, changes: readonly PodChange[] = POD_CHANGES): void {
    for (const change of changes) this.watchers.get(change)?.push(watcher);
  }

  create({ manifest, template = manifest.template, name, owner, revision = 1, node, cause }: PodRequest): Pod {
    if (this.created >= LIMITS.pods) {
      throw new LimitExceeded(
        `The run creates more than ${LIMITS.pods} pods. Lower the replicas or the duration.`,
        manifest.path,
      );
    }
    // A spread with keys added would give each pod's metadata a shape of its own in V8, and slow every read of it.
    const { labels, annotations } = template.metadata;
    const metadata = { name: this.complete(name), namespace: manifest.metadata.namespace, labels, annotations };
    const draft: PodDraft = {
      index: this.created++,
      manifest,
      cause,
      metadata,
      spec: template.spec,
      injections: [],
      containerPaths: {},
    };
    for (const plugin of this.plugins) plugin.admit?.(draft);
    const pod = new Pod(this.context, this.objects, draft, owner ?? null, revision);
    pod.pinnedNode = node ?? null;
    this.resolvePriority(pod);
    this.present.add(pod);
    this.announce(pod, 'created', pod.cause);
    return pod;
  }

  /** Trusts its caller; `updateRefusal` says what the API server would refuse. The change needs an entry of its own. */
  update(pod: Pod, change: { spec?: PodSpec; labels?: Labels; annotations?: Labels }, cause: EntryId): void {
    const { spec = pod.spec, ...metadata } = change;
    pod.spec = spec;
    pod.metadata = { ...pod.metadata, ...metadata };
    if (change.spec || change.labels) {
      pod.specEntry = cause;
      pod.recorder.specChange(spec, pod.metadata.labels, cause);
    }
    this.announce(pod, 'updated', cause);
  }

  /** Mirrors `BeforeDelete` in apiserver's rest/delete.go and the pod strategy's `CheckGracefulDelete`. */
  delete(pod: Pod, cause: EntryId, requestedGrace?: number): void {
    const earlier = pod.deletion;
    if (pod.removed || (earlier && (requestedGrace ?? Infinity) >= earlier.grace)) return;
    const isIdle = pod.node === null || isTerminal(pod.status.phase);
    const grace = isIdle ? 0 : (requestedGrace ?? pod.spec.terminationGracePeriodSeconds);
    const entry = pod.record({
      rule: 'pod-deleted',
      text: `Pod ${pod.name} is deleted${earlier ? ' again' : ''} ${grace ? `with a grace period of ${formatSeconds(grace)}` : 'with no grace period'}.`,
      cause,
      path: requestedGrace === undefined ? pod.specPath('terminationGracePeriodSeconds') : null,
      data: { grace },
    });
    pod.deletion = { at: earlier?.at ?? this.context.clock.now, grace, cause: entry };
    this.announce(pod, 'deleting', entry);
    if (grace === 0) this.remove(pod, entry);
  }

  /** Says why the pod is about to end, which a Job's podFailurePolicy can go by. */
  markDisrupted(pod: Pod, reason: string, message: string, cause: EntryId): void {
    if (this.context.scenario.features.has('PodDisruptionConditions'))
      this.setCondition(pod, { type: 'DisruptionTarget', status: 'True', reason, message }, cause);
  }

  remove(pod: Pod, cause: EntryId): void {
    if (pod.removed) return;
    pod.removed = true;
    pod.recorder.removed();
    this.present.delete(pod);
    this.release(pod);
    this.announce(
      pod,
      'removed',
      pod.record({ rule: 'pod-removed', text: `Pod ${pod.name} is gone from the API.`, cause }),
    );
  }

  bind(pod: Pod, node: Node, cause: EntryId): void {
    invariant(pod.node === null && !pod.removed && !node.removed, 'a pod is bound once, and to a node that exists');
    pod.node = node.name;
    pod.recorder.bound(node.name);
    node.pods.add(pod);
    node.grant(pod, describeResources(pod.spec).request);
    pod.status = withCondition(pod.status, SCHEDULED, this.context.seconds);
    this.announce(pod, 'scheduled', cause);
  }

  setCondition(pod: Pod, condition: ConditionValue, cause: EntryId): void {
    this.setStatus(pod, withCondition(pod.status, condition, this.context.seconds), cause);
  }

  setStatus(pod: Pod, status: PodStatus, cause: EntryId): void {
    if (pod.removed) return;
    const isOver = isTerminal(status.phase);
    if (status.phase !== pod.status.phase) {
      invariant(isOver || !isTerminal(pod.status.phase), 'a pod that has ended stays so');
      pod.phaseEntry = cause;
    }
    pod.status = status;
    if (isOver) this.release(pod);
    if (hasCondition(status, 'Ready')) {
      pod.readySince ??= this.context.clock.now;
      pod.hasBeenReady = true;
    } else pod.readySince = null;
    this.announce(pod, 'status', cause);
  }

  private release(pod: Pod): void {
    if (pod.node === null) return;
    const node = this.nodes.get(pod.node);
    node.grant(pod, null);
    if (pod.removed) node.pods.delete(pod);
    node.freed.notify();
  }

  /** Mirrors the Priority admission plug-in. A class that is not in the text counts as 0. */
  private resolvePriority(pod: Pod): void {
    const { priorityClassName: name, priority, preemptionPolicy } = pod.spec;
    const found = this.priorityClasses.find((one) => (name ? one.name === name : one.globalDefault));
    pod.priority = found?.value ?? SYSTEM_PRIORITIES.get(name ?? '') ?? priority ?? 0;
    pod.mayPreempt = (found?.preemptionPolicy ?? preemptionPolicy) !== 'Never';
    this.lowestPriority = Math.min(this.lowestPriority, pod.priority);
  }

  private complete(name: string): string {
    if (!name.endsWith('-')) return name;
    const serial = this.namesDrawn.get(name) ?? 0;
    this.namesDrawn.set(name, serial + 1);
    return name + drawName(this.context.seed, ['name', name, serial], 5);
  }

  private announce(pod: Pod, change: PodChange, cause: EntryId): void {
    pod.cause = cause;
    if (change === 'created' || change === 'status' || change === 'deleting')
      pod.recorder.status(pod.spec, pod.status, pod.deletion, cause);
    const watchers = this.watchers.get(change) ?? [];
    for (let index = 0; index < watchers.length; index++) watchers[index]?.(pod, change);
  }
}
