import type { Workload } from '../../../scenario/model/scenario.ts';
import { sharedPathTo, type SourcePath } from '../../../scenario/model/source.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { TraceWorkload, WorkloadCounts } from '../../../trace/trace.ts';
import { counted } from '../../../trace/wording.ts';
import type { ApiServer } from '../../api/api-server.ts';
import type { ApiObject, ObjectStatus } from '../../api/objects.ts';
import type { Pod } from '../../api/pod.ts';
import type { Timer } from '../../clock/clock.ts';
import { LATENCY } from '../../clock/latencies.ts';
import type { Context } from '../../context.ts';
import type { Happening } from '../../recorder.ts';
import { type GroupHost, PodGroup } from './pod-group.ts';
import { type Revision, Revisions } from './revisions.ts';

export interface WorkloadObject<Spec = unknown> extends ApiObject<Spec> {
  manifest: Workload<Spec>;
  readonly trace: TraceWorkload;
}

export type Counts = Omit<WorkloadCounts, 'at'>;
export type Decision = Omit<Happening, 'cause'> & { cause?: EntryId | null };

const COUNT_KEYS = ['desired', 'current', 'updated', 'ready', 'available'] as const;

/** What all workload controllers share: the work queue, revisions, counts, marks and cascading deletion. */
export abstract class Controller<Spec = unknown> implements GroupHost {
  revision: Revision;
  protected readonly context: Context;
  protected readonly groups = new Set<PodGroup>();
  /** The latest change that called for a sync. */
  protected cause: EntryId;
  private queued: { at: number; timer: Timer } | null = null;

  constructor(
    readonly api: ApiServer,
    readonly object: WorkloadObject<Spec>,
    protected readonly revisions = new Revisions(api.context.seed),
  ) {
    this.context = api.context;
    this.cause = object.cause;
    this.revision = revisions.of(object.manifest);
  }

  get spec(): Spec {
    return this.object.manifest.spec;
  }

  get name(): string {
    return this.object.manifest.metadata.name;
  }

  /** As `Deployment web`. */
  get title(): string {
    return `${this.object.manifest.kind} ${this.name}`;
  }

  get minReadySeconds(): number {
    return (this.spec as { minReadySeconds?: number }).minReadySeconds ?? 0;
  }

  start(): void {
    this.sync();
  }

  /** The object was updated or deleted. */
  noticeObject(): void {
    this.cause = this.object.cause;
    if (this.object.deleted) this.deletePods();
    else this.noticeSpec();
    this.queue(LATENCY.controller);
  }

  noticePod(_pod: Pod, cause: EntryId, moved: boolean): void {
    if (!moved) return;
    this.cause = cause;
    this.queue(LATENCY.controller);
  }

  selects(_pod: Pod): boolean {
    return true;
  }

  path(...keys: (string | number)[]): SourcePath {
    return sharedPathTo(this.object.manifest.path, ['spec', ...keys]);
  }

  /** Records what the controller does. Its cause is the change that called for the sync, unless one is given. */
  record(decision: Decision): EntryId {
    const { rule, text, cause, pod, container, path, data } = decision;
    return this.context.record({
      rule,
      text,
      cause: cause ?? this.cause,
      pod,
      container,
      path: path ?? this.path(),
      data,
    });
  }

  mark(label: string, tone: TraceWorkload['marks'][number]['tone'], entry: EntryId): EntryId {
    this.object.trace.marks.push({ at: this.context.seconds, label, tone, entry });
    return entry;
  }

  addGroup(kind = this.object.manifest.kind, name = this.name): PodGroup {
    const group = new PodGroup(this, kind, name);
    this.groups.add(group);
    return group;
  }

  counts(): Counts {
    const counts = { desired: this.object.deleted ? 0 : this.desired, current: 0, updated: 0, ready: 0, available: 0 };
    for (const { active, outdated, ready, available } of this.groups) {
      counts.current += active.size;
      counts.updated += active.size - outdated.size;
      counts.ready += ready.size;
      counts.available += available.size;
    }
    return counts;
  }

  /** Set for a workload that ends. */
  protected get outcome(): Pick<ObjectStatus, 'outcome' | 'cause'> | undefined {
    return undefined;
  }

  /** How many pods it aims to run. */
  protected abstract get desired(): number;

  /** Brings the pods one step closer to the spec. */
  protected abstract reconcile(): void;

  protected abstract noticeSpec(): void;

  /** As in a work queue, only the earliest request is kept. */
  protected queue(delay: number): void {
    const at = this.context.clock.now + delay;
    if (this.queued && this.queued.at <= at) return;
    this.queued?.timer.cancel();
    this.queued = { at, timer: this.context.clock.at(at, () => this.sync()) };
  }

  protected recordCounts(): void {
    const { counts } = this.object.trace;
    const { desired, current, updated, ready, available } = this.counts();
    const status = { desired, current, updated, ready, available, cause: this.cause };
    this.api.objects.setStatus(this.object, Object.assign(status, this.outcome));
    const at = this.context.seconds;
    if (counts.at(-1)?.at === at) counts.pop();
    const last = counts.at(-1);
    if (!last || COUNT_KEYS.some((key) => last[key] !== status[key]))
      counts.push({ at, desired, current, updated, ready, available });
  }

  protected deletePods(): void {
    const pods = [...this.groups].flatMap((group) => [...group.revisions.keys()]);
    if (pods.length === 0) return;
    const text = `${this.title} is gone, so the garbage collector deletes its ${counted(pods.length, 'pod')}.`;
    const entry = this.record({ rule: 'workload-deleted', text });
    for (const pod of pods) this.api.pods.delete(pod, entry);
  }

  private sync(): void {
    this.queued = null;
    if (!this.object.deleted) this.reconcile();
    this.recordCounts();
  }
}
