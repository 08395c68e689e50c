import { appended } from '../../../scenario/plain.ts';
import type { Timer } from '../../clock/clock.ts';
import { LATENCY } from '../../clock/latencies.ts';
import { sleepUntil, type Task } from '../../clock/task.ts';
import type { Context } from '../../context.ts';
import type { Runtime, Snapshot } from '../runtime.ts';

const NONE: readonly PodCache[] = [];

/**
 * The kubelet learns of starts and exits by listing the node's containers once a second (pleg/generic.go).
 * A relist that would find nothing new is never scheduled, and one that runs looks only at the pods that changed.
 */
export class Pleg {
  relistedAt = -1;
  /** The time of one relist; the others are whole periods from it. */
  private phase: number | undefined = undefined;
  private changed: readonly PodCache[] = NONE;
  private dueAt = -1;

  constructor(readonly context: Context) {}

  /** Calls `onTransition` from each relist that finds a start or an exit in the pod. */
  watch(runtime: Runtime, onTransition: () => void): PodCache {
    const { context } = this;
    this.phase ??=
      context.clock.now +
      LATENCY.firstRelist +
      Math.floor(LATENCY.firstRelistJitter * context.random(runtime.pod.name, 'relist'));
    return new PodCache(this, runtime, onTransition);
  }

  tickAfter(time: number): number {
    const { phase = 0 } = this;
    return phase + (Math.floor((time - phase) / LATENCY.relist) + 1) * LATENCY.relist;
  }

  noticeChange(cache: PodCache): void {
    const { clock } = this.context;
    const tick = this.tickAfter(clock.now);
    this.changed = appended(this.changed, cache);
    if (this.dueAt !== tick) clock.at((this.dueAt = tick), () => this.relist());
  }

  relist(): void {
    const { changed } = this;
    this.relistedAt = this.context.clock.now;
    this.changed = NONE;
    for (let index = 0; index < changed.length; index++) changed[index]?.refresh();
  }
}

/** What the last relist saw of one pod. Mirrors container/cache.go. */
export class PodCache {
  readonly subscription: Timer;
  snapshot: Snapshot;
  private transitionsSeen: number;
  private isStale = false;
  private refreshedAt = -1;

  constructor(
    private readonly pleg: Pleg,
    private readonly runtime: Runtime,
    private readonly onTransition: () => void,
  ) {
    this.snapshot = runtime.snapshot();
    this.transitionsSeen = runtime.transitions;
    this.subscription = runtime.changed.begin(() => {
      if (!this.isStale) pleg.noticeChange(this);
      this.isStale = true;
    });
  }

  /** Whether a sync after `time` has to wait for the next relist, which is why syncs come up to a relist apart. */
  isOlderThan(time: number): boolean {
    const { pleg } = this;
    return pleg.relistedAt <= time && this.refreshedAt <= time && pleg.tickAfter(time) >= pleg.context.clock.now;
  }

  /** Waits until the cache was filled after `time`. */
  *newerThan(time: number): Task<Snapshot> {
    if (this.isOlderThan(time)) {
      yield sleepUntil(this.pleg.tickAfter(time));
      this.pleg.relist();
    }
    return this.snapshot;
  }

  refresh(): void {
    const { runtime } = this;
    this.refreshedAt = this.pleg.context.clock.now;
    if (!this.isStale) return;
    this.isStale = false;
    this.snapshot = runtime.snapshot();
    if (this.transitionsSeen === runtime.transitions) return;
    this.transitionsSeen = runtime.transitions;
    this.onTransition();
  }
}
