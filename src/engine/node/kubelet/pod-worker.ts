import { formatSeconds } from '../../../scenario/duration.ts';
import type { PodSpec } from '../../../scenario/model/pod.ts';
import type { Features } from '../../../scenario/versions.ts';
import type { EntryId } from '../../../trace/entry.ts';
import { isTerminal } from '../../../trace/status.ts';
import type { ApiServer } from '../../api/api-server.ts';
import type { Node } from '../../api/nodes.ts';
import type { ConditionValue, Deletion, Pod } from '../../api/pod.ts';
import type { Timer } from '../../clock/clock.ts';
import { LATENCY, PERIOD } from '../../clock/latencies.ts';
import { series } from '../../clock/random.ts';
import { FiberGroup, Latch, Notifier, type Task } from '../../clock/task.ts';
import { SmallMap } from '../../small-map.ts';
import type { Faults } from '../faults.ts';
import type { Runtime, Snapshot } from '../runtime.ts';
import { type BackOff, crashLoopBackOff } from './back-off.ts';
import type { ImageManager } from './images.ts';
import type { Order, Ordering, StartFailure } from './plan.ts';
import type { Pleg, PodCache } from './pleg.ts';
import { ProbeManager } from './probes/manager.ts';
import { allocate, resizeProgress } from './resize.ts';
import { type Failure, generateStatus } from './status/generate.ts';
import { StatusManager } from './status/manager.ts';
import { killPod } from './stop.ts';
import { type SyncResult, syncRuntime } from './sync.ts';
import { mountVolumes } from './volumes.ts';

const DEADLINE_EXCEEDED = {
  reason: 'DeadlineExceeded',
  message: 'Pod was active on the node longer than the specified deadline',
};

/** A request to stop the pod for good. */
export interface Termination {
  /** Ends the sentence "The kubelet stops the pod because". */
  because: string;
  cause: EntryId;
  /** Seconds, when the kubelet itself sets them. */
  grace?: number;
  failure?: Failure;
}

/** What the workers of one node share. */
interface NodeServices {
  api: ApiServer;
  node: Node;
  faults: Faults;
  pleg: Pleg;
  images: ImageManager;
  /** When the kubelet started; null if before the run. */
  restartedAt: number | null;
  kubelet: { readonly isConnected: boolean };
}

/** Runs one sync of a pod at a time; triggers that arrive meanwhile merge into one more. Mirrors pod_workers.go. */
export class PodWorker {
  /** Set when the pod has stopped and its last status is out. */
  readonly finished = new Latch<EntryId>();
  readonly pod: Pod;
  readonly features: Features;
  spec: PodSpec;
  deletion: Deletion | null = null;
  readonly faults: Faults;
  readonly images: ImageManager;
  readonly status: StatusManager;
  readonly probes: ProbeManager;
  readonly fibers: FiberGroup;
  readonly crashBackOff: BackOff;
  readonly startFailures = new SmallMap<string, StartFailure>();
  readonly kubeletRestartedAt: number | null;
  private readonly cache: PodCache;
  private readonly subscriptions: Timer[];
  private readonly woken = new Notifier();
  private readonly interrupted = new Notifier();
  private isPending = true;
  private cause: EntryId;
  private termination: Termination | null = null;
  private lastSyncAt = -Infinity;
  private isMounted: boolean;
  private pendingResize: ConditionValue | null = null;
  private deadlineEntry: EntryId | null = null;
  private retry: Timer | undefined = undefined;
  private nextDraw: (() => number) | null = null;

  constructor(
    private readonly services: NodeServices,
    readonly runtime: Runtime,
    readonly ordering: Ordering,
    readonly order: Order,
    readonly firstCause: EntryId,
  ) {
    const { api, node, faults, pleg, images, restartedAt, kubelet } = services;
    const { pod } = runtime;
    const { scenario, clock } = pod.context;
    this.pod = pod;
    this.features = scenario.features;
    this.spec = pod.spec;
    this.kubeletRestartedAt = restartedAt;
    this.faults = faults;
    this.images = images;
    this.cause = firstCause;
    this.isMounted = !this.spec.volumes || (runtime.sandbox?.isReady ?? false);
    this.fibers = new FiberGroup(clock);
    this.crashBackOff = crashLoopBackOff(scenario);
    this.probes = new ProbeManager(this);
    const wakeProbes = (): void => this.probes.inputsChanged.notify();
    this.status = new StatusManager(this, api.pods, kubelet, wakeProbes);
    if (restartedAt !== null) this.probes.adoptRunning();
    this.cache = pleg.watch(runtime, () => this.trigger(runtime.cause));
    this.subscriptions = [
      this.cache.subscription,
      runtime.world.changed.begin(wakeProbes),
      faults.changed.begin(wakeProbes),
      runtime.changed.begin(wakeProbes),
      node.freed.begin(() => this.pendingResize?.reason === 'Deferred' && this.trigger(null)),
    ];
    this.fibers.spawn(this.run());
  }

  trigger(cause: EntryId | null): void {
    this.cause = cause ?? this.cause;
    this.isPending = true;
    this.woken.notify();
  }

  /** A stop that is already under way keeps its grace period. */
  terminate(termination: Termination): void {
    this.termination ??= termination;
    this.interrupted.notify();
    this.trigger(termination.cause);
  }

  /** Drops everything at once, as when the kubelet dies. */
  halt(): void {
    this.probes.stopAll();
    this.retry?.cancel();
    this.fibers.cancelAll();
    for (const subscription of this.subscriptions) subscription.cancel();
  }

  private *run(): Task {
    while (!this.termination) {
      if (!this.isPending) yield this.woken.next;
      if (this.termination) break;
      // An update that arrives during the wait for a snapshot is left to the next sync.
      this.takeUpdate();
      if (this.cache.isOlderThan(this.lastSyncAt)) yield* this.cache.newerThan(this.lastSyncAt);
      const { snapshot } = this.cache;
      // Mirrors `SyncPod` in kubelet.go. The status goes out first, so what a sync does shows only in the next.
      const triggeredProbe = this.publish(snapshot, null);
      if (!this.stopIfOver() && (this.isMounted ||= yield* this.mountVolumes())) {
        this.probes.addWorkers();
        const begun = syncRuntime(this, snapshot);
        this.completeSync('acted' in begun ? begun : yield* begun, snapshot, triggeredProbe);
      }
      this.lastSyncAt = this.pod.context.clock.now;
    }
    yield* this.syncTerminating(this.termination);
  }

  private takeUpdate(): void {
    this.isPending = false;
    if (!this.services.kubelet.isConnected) return;
    this.deletion = this.pod.deletion;
    if (this.spec === this.pod.spec) return;
    const { spec, pending } = allocate(this.pod, this.services.node, this.spec);
    this.spec = spec;
    this.pendingResize = pending;
  }

  private stopIfOver(): boolean {
    if (!isTerminal(this.status.cached.phase)) return false;
    const because = this.deadlineEntry === null ? 'nothing in it is left to run' : 'its deadline has passed';
    this.termination ??= { because, cause: this.deadlineEntry ?? this.cause };
    return true;
  }

  private mountVolumes(): Task<boolean> {
    const claims = this.services.api.claims.of(this.pod);
    return mountVolumes(this.runtime, claims, this.interrupted.next, () => this.termination !== null);
  }

  private completeSync(result: SyncResult, snapshot: Snapshot, triggeredProbe: boolean): void {
    if (result.continues) this.trigger(null);
    if (result.acted && !result.failed && this.features.has('PLEGOnDemandRelist'))
      this.pod.context.clock.after(1, () => this.cache.refresh());
    this.scheduleNext(result, triggeredProbe || resizeProgress(this, snapshot) !== null);
  }

  /** Mirrors `completeWork`. A periodic sync that could change nothing is left out. */
  private scheduleNext({ failed, backOffEndsAt }: SyncResult, hasPeriodicWork: boolean): void {
    const { pod, features, spec, status } = this;
    const { context } = pod;
    const { now } = context.clock;
    const waitsForBackOff = backOffEndsAt < Infinity && features.has('retryWhenBackOffEnds');
    const period = waitsForBackOff
      ? Math.min(backOffEndsAt - now, PERIOD.sync)
      : failed
        ? PERIOD.syncRetry
        : hasPeriodicWork
          ? PERIOD.sync
          : Infinity;
    if (period === Infinity && spec.activeDeadlineSeconds === undefined) return this.retry?.cancel();
    const dueAt = period === Infinity ? Infinity : now + Math.max(period, 0) * (1 + this.jitter());
    const deadline =
      (status.cached.startTime ?? 0) * 1000 -
      LATENCY.timestampTruncation +
      (spec.activeDeadlineSeconds ?? Infinity) * 1000;
    this.retry?.cancel();
    // A ticker of its own collects what is due, once a second. The deadline may have passed during this sync.
    const tick = pod.createdAt + Math.ceil((Math.min(dueAt, deadline) - pod.createdAt) / 1000) * 1000;
    this.retry = Number.isFinite(tick) ? context.clock.at(Math.max(tick, now), () => this.trigger(null)) : undefined;
  }

  /** One run stands for a typical cluster, so the outer tenths are left out. */
  private jitter(): number {
    const { context, name } = this.pod;
    this.nextDraw ??= series(context.seed, [name, 'retry']);
    return Math.min(0.9, Math.max(0.1, this.nextDraw())) / 2;
  }

  /** Mirrors `SyncTerminatingPod` and `SyncTerminatedPod` in kubelet.go. */
  private *syncTerminating({ because, cause, grace, failure }: Termination): Task {
    const { clock } = this.pod.context;
    this.retry?.cancel();
    this.takeUpdate();
    const snapshot = yield* this.cache.newerThan(this.lastSyncAt);
    this.publish(snapshot, failure ?? null);
    this.probes.stopLivenessAndStartup();
    yield* killPod(this, snapshot, this.effectiveGrace(grace), because, cause);
    this.probes.stopAll();

    this.cause = Math.max(cause, this.runtime.cause ?? cause);
    const known = this.pod.status;
    this.status.hasStopped = true;
    this.publish(this.runtime.snapshot(), null);
    this.takeUpdate();
    this.publish(yield* this.cache.newerThan(clock.now), null);
    this.status.terminate(known, this.cause);
    this.halt();
    this.finished.set(this.pod.cause);
  }

  /** Mirrors `calculateEffectiveGracePeriod`. */
  private effectiveGrace(own = Infinity): number {
    const { deletion, spec, features } = this;
    const requested = Math.min(deletion?.grace ?? Infinity, own);
    const isUnset = requested === Infinity || (requested === 0 && !features.has('forceDeleteShortensGrace'));
    return Math.max(isUnset ? spec.terminationGracePeriodSeconds : requested, 1);
  }

  /** Returns whether building the status made a readiness probe run. */
  private publish(snapshot: Snapshot, failure: Failure | null): boolean {
    const { pendingResize } = this;
    const { hasStopped } = this.status;
    const { triggers } = this.probes;
    const status = generateStatus(this, {
      snapshot,
      hasStopped,
      failure: this.passedDeadline() ?? failure,
      pendingResize,
    });
    const triggeredProbe = this.probes.triggers > triggers;
    this.status.set(status, this.cause);
    return triggeredProbe;
  }

  /** Mirrors active_deadline.go. */
  private passedDeadline(): Failure | null {
    const { pod, spec, status } = this;
    const limit = spec.activeDeadlineSeconds;
    if (limit === undefined) return null;
    const { startTime } = status.cached;
    if (startTime === undefined || pod.context.clock.now < (startTime + limit) * 1000 - LATENCY.timestampTruncation)
      return null;
    this.deadlineEntry ??= pod.record({
      rule: 'deadline-exceeded',
      text: `The pod has been active for ${formatSeconds(limit)}, all that activeDeadlineSeconds allows, so it fails.`,
      cause: pod.createdEntry,
      path: pod.specPath('activeDeadlineSeconds'),
    });
    pod.recorder.event('Normal', DEADLINE_EXCEEDED.reason, null, DEADLINE_EXCEEDED.message, this.deadlineEntry);
    return DEADLINE_EXCEEDED;
  }
}
