import { matchesSelector } from '../../../../scenario/model/selector.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import type { CanaryCount, CanaryStatus, SidecarSetStatus } from '../../../../trace/sidecar-set.ts';
import type { PodChange } from '../../../api/pod-store.ts';
import type { Pod } from '../../../api/pod.ts';
import type { Timer } from '../../../clock/clock.ts';
import { LATENCY, PERIOD } from '../../../clock/latencies.ts';
import type { Member } from './member.ts';
import { rollOut } from './rolling-update.ts';
import { partitionOf, type SidecarSet } from './sidecar-set.ts';
import type { StableCanary } from './stable-canary.ts';

/** A miss that is shorter than this is a pod being replaced. */
const DRIFT_MS = 30_000;

/** Holds the count of canaries against what the strategy was written to give. The controller itself has no such aim. */
class Aim {
  /** The matched pods when the spec last changed: what a partition that is a number was written for. */
  private writtenFor = 0;
  /** The most pods that were ever labelled by hand to match `updateStrategy.selector`. */
  private handPicked = 0;
  private miss = '';
  private timer: Timer | undefined = undefined;

  constructor(private readonly set: SidecarSet) {}

  noticeSpec(): void {
    this.writtenFor = this.set.matched.length;
    this.handPicked = 0;
  }

  measure(matched: readonly Member[], canary: CanaryStatus | undefined): CanaryCount | null {
    const { history, latest, stable, spec, rounding } = this.set;
    const { type, paused, partition, selector } = spec.updateStrategy;
    if (type === 'NotUpdate' || paused || history.every(({ hash }) => hash === latest.hash)) return null;
    if (canary) {
      return latest.hash === stable.hash
        ? null
        : { strategy: 'stable-canary', count: canary.currentPods, aim: canary.desiredPods };
    }
    const count = matched.filter(({ revision }) => revision.hash === latest.hash).length;
    const total = matched.length;
    if (selector) {
      const selected = matched.filter(({ pod }) => matchesSelector(selector, pod.metadata.labels));
      const born = selected.filter(({ pod }) => matchesSelector(selector, pod.createdLabels)).length;
      this.handPicked = Math.max(this.handPicked, selected.length - born);
      return { strategy: 'selector', count, aim: Math.min(total, born + this.handPicked) };
    }
    if (partition === 0) return { strategy: 'all', count, aim: total };
    if (typeof partition === 'string')
      return { strategy: 'percent', count, aim: total - partitionOf(partition, total, rounding) };
    return { strategy: 'partition', count, aim: Math.min(total, Math.max(0, this.writtenFor - partition)) };
  }

  /** `canaries` is null while there is no aim, or the controller is still at work. */
  watch(canaries: CanaryCount | null, total: number, cause: EntryId): void {
    const isOff = canaries && canaries.strategy !== 'all' && canaries.count !== canaries.aim;
    const miss = isOff ? `${canaries.count}/${canaries.aim}` : '';
    if (miss === this.miss) return;
    const { trace, api } = this.set;
    const { seconds: from, clock } = api.context;
    const last = trace.drifts.at(-1);
    if (last) last.to ??= from;
    this.miss = miss;
    this.timer?.cancel();
    if (!isOff) return;
    this.timer = clock.after(DRIFT_MS, () => {
      const { count, aim } = canaries;
      const entry = api.context.record({
        rule: 'canary-drift',
        text: `SidecarSet ${trace.name} has ${count} of ${this.set.matched.length} pods on ${this.set.latest.label}, where ${aim} ${aim === 1 ? 'was' : 'were'} meant. ${this.explain(canaries, total)}`,
        cause,
        path: this.set.path('updateStrategy'),
        data: { ...canaries },
      });
      trace.drifts.push({ ...canaries, from, to: null, entry });
    });
  }

  private explain({ strategy, count, aim }: CanaryCount, total: number): string {
    const { matched, latest, stable, spec } = this.set;
    const { partition } = spec.updateStrategy;
    if (count < aim && matched.some(({ revision }) => revision.hashWithoutImage !== latest.hashWithoutImage)) {
      return 'Old pods differ in more than images, so they cannot be upgraded in place.';
    }
    if (count > aim && (stable.hash === latest.hash || spec.injectionStrategy?.revision?.policy === 'Partial')) {
      return 'No stable revision is pinned with Always, so new pods can get the latest, and none is ever moved back.';
    }
    if (strategy === 'selector')
      return 'A label that is set by hand is lost with its pod, and no pod is ever moved back.';
    const ratchet = count > aim ? ' The controller never moves a pod back.' : '';
    if (strategy === 'percent')
      return `A partition of ${partition} keeps ${total - aim} of ${total} pods old, but upgrades were made when there were more.${ratchet}`;
    return `A partition of ${partition} counts old pods, not canaries, and it was written for ${this.writtenFor} pods.${ratchet}`;
  }
}

/** Mirrors `UpdateSidecarSet` and the pod event handler of Kruise's sidecarset controller. */
export class Controller {
  private readonly aim: Aim;
  /** What prompted the pass that is due. */
  private cause: EntryId | null = null;

  constructor(
    private readonly set: SidecarSet,
    private readonly canary: StableCanary,
  ) {
    this.aim = new Aim(set);
  }

  noticeSpec(): void {
    this.set.noticeSpec();
    this.aim.noticeSpec();
    this.request(this.set.object.cause);
  }

  noticePod(member: Member, change: PodChange): void {
    const { pod } = member;
    const { set } = this;
    const { labels } = pod.metadata;
    const hasChanged = member.wasReady !== pod.isReady || member.labels !== labels;
    member.wasReady = pod.isReady;
    member.labels = labels;
    if (isGone(pod)) set.members.delete(pod);
    if (isGone(pod) || change === 'created' || hasChanged || member.dueForReset.length > 0) this.request(pod.cause);
    const { cause } = pod;
    if (member.noticeStatus()) set.api.context.clock.after(PERIOD.sidecarSwap, () => this.request(cause));
  }

  request(cause: EntryId): void {
    if (this.cause === null) this.set.api.context.clock.after(LATENCY.sidecarSetPass, () => this.pass());
    this.cause ??= cause;
  }

  private pass(): void {
    const { set, canary } = this;
    const cause = this.cause as EntryId;
    this.cause = null;
    if (set.object.deleted) return;
    const { matched } = set;
    const strategy = set.spec.updateStrategy;
    let isBusy = false;
    if (strategy.type === 'RollingUpdate' && !strategy.paused) {
      const hasReset = this.finishHotUpgrades(matched, cause);
      if (strategy.canary) isBusy = canary.reconcile(matched, cause);
      else isBusy = hasReset || rollOut(set, matched, cause);
    }
    canary.syncDeletionCosts(matched, cause);
    this.writeStatus(matched, isBusy, cause);
  }

  private finishHotUpgrades(matched: readonly Member[], cause: EntryId): boolean {
    const due = matched.filter((member) => member.dueForReset.length > 0);
    for (const member of due) {
      const { pod, dueForReset: names } = member;
      const entry = pod.record({
        rule: 'sidecar-reset',
        text: `The new sidecar of ${pod.name} has taken over, so SidecarSet ${this.set.trace.name} gives ${names.join(', ')} the empty image.`,
        cause,
        container: names[0],
      });
      const message = 'reset sidecar container image empty successfully';
      pod.recorder.event('Normal', 'ResetContainerSucceed', null, message, entry);
      member.reset(entry);
      this.request(entry);
    }
    return due.length > 0;
  }

  private writeStatus(matched: readonly Member[], isBusy: boolean, entry: EntryId): void {
    const { latest, generation, spec, trace, api } = this.set;
    const updated = matched.filter(({ revision }) => revision.hash === latest.hash);
    const status: SidecarSetStatus = {
      observedGeneration: generation,
      matchedPods: matched.length,
      updatedPods: updated.length,
      readyPods: matched.filter(({ isReady }) => isReady).length,
      updatedReadyPods: updated.filter(({ isReady }) => isReady).length,
      latestRevision: latest.name,
      ...(spec.updateStrategy.canary && { canary: this.canary.status(matched) }),
    };
    const canaries = this.aim.measure(matched, status.canary);
    this.aim.watch(isBusy ? null : canaries, matched.length, entry);
    const last = trace.states.at(-1);
    if (JSON.stringify([last?.status, last?.canaries]) === JSON.stringify([status, canaries])) return;
    trace.states.push({ at: api.context.seconds, status, canaries, entry });
  }
}

function isGone(pod: Pod): boolean {
  return pod.removed || !pod.isActive;
}
