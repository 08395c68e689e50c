import { matchesSelector } from '../../scenario/model/selector.ts';
import { pathTo, type SourcePath } from '../../scenario/model/source.ts';
import { type PodDisruptionBudgetSpec, scaledValue } from '../../scenario/model/workloads.ts';
import type { Entry, EntryId } from '../../trace/entry.ts';
import { counted } from '../../trace/wording.ts';
import { Notifier } from '../clock/task.ts';
import type { ApiObject, ObjectStore } from './objects.ts';
import type { PodStore } from './pod-store.ts';
import type { Pod } from './pod.ts';

type BudgetObject = ApiObject<PodDisruptionBudgetSpec>;

interface Refusal {
  why: string;
  /** True for an error, which kubectl does not retry. A budget's refusal is only a "too many requests". */
  isFinal: boolean;
  path: SourcePath;
  data: NonNullable<Entry['data']>;
}

/** A PodDisruptionBudget's status, kept up as its pods change. Mirrors pkg/controller/disruption. */
class Budget {
  readonly pods = new Set<Pod>();
  readonly healthy = new Set<Pod>();
  /** How many of its pods each workload has, of those that have a controller. */
  readonly workloads = new Map<string, { pods: number; canScale: boolean }>();
  /** Raised when it may allow an eviction that it has refused. */
  readonly changed = new Notifier();

  constructor(readonly object: BudgetObject) {}

  review(pod: Pod): void {
    const { deleted, manifest } = this.object;
    const isCovered =
      !deleted &&
      !pod.removed &&
      manifest.metadata.namespace === pod.metadata.namespace &&
      matchesSelector(manifest.spec.selector, pod.metadata.labels);
    if (isCovered !== this.pods.has(pod)) {
      if (isCovered) this.pods.add(pod);
      else this.pods.delete(pod);
      const pods = (this.workloads.get(pod.workload)?.pods ?? 0) + (isCovered ? 1 : -1);
      if (pod.owner && pods > 0) this.workloads.set(pod.workload, { pods, canScale: pod.owner.replicas !== null });
      else this.workloads.delete(pod.workload);
    } else if (!isCovered) return;
    if (isCovered && pod.isReady && !pod.deletion) this.healthy.add(pod);
    else this.healthy.delete(pod);
    this.changed.notify();
  }
}

/** The Eviction API. Mirrors pkg/registry/core/pod/storage/eviction.go. */
export class Evictions {
  private tracked: Budget[] | undefined = undefined;

  constructor(
    private readonly objects: ObjectStore,
    private readonly pods: PodStore,
  ) {}

  /** Returns the refusal, or null when the pod is on its way out. */
  evict(pod: Pod, cause: EntryId): Refusal | null {
    const refusal = this.refusalFor(pod);
    if (refusal) {
      const { why, path, data } = refusal;
      pod.record({
        rule: 'eviction-refused',
        text: `The eviction of ${pod.name} is refused: ${why}`,
        cause,
        path,
        data,
      });
    } else {
      this.pods.markDisrupted(pod, 'EvictionByEvictionAPI', 'Eviction API: evicting', cause);
      this.pods.delete(pod, cause);
    }
    return refusal;
  }

  refusalFor(pod: Pod): Refusal | null {
    if (!pod.isActive || pod.status.phase === 'Pending') return null;
    const budgets = this.budgetsOf(pod);
    const [budget] = budgets;
    if (!budget) return null;
    const { metadata, spec, path } = budget.object.manifest;
    if (budgets.length > 1) {
      const why = 'more than one PodDisruptionBudget selects it, which the Eviction API does not support.';
      return { why, isFinal: true, path: pathTo(path, 'spec', 'selector'), data: { budgets: budgets.length } };
    }
    if (!pod.isReady && spec.unhealthyPodEvictionPolicy === 'AlwaysAllow') return null;
    const healthy = budget.healthy.size;
    const need = this.needOf(budget);
    // An unready pod costs the budget nothing, but may go only while the budget is met.
    if (need && (healthy > need.pods || (!pod.isReady && healthy === need.pods && healthy > 0))) return null;
    const verdict = need
      ? `needs ${counted(need.pods, 'Ready pod')} (${need.why}) and has ${healthy}`
      : 'allows no disruption, since it cannot tell how many pods there should be';
    return {
      why: `PodDisruptionBudget ${metadata.name} ${verdict}.`,
      isFinal: false,
      path: pathTo(path, 'spec', spec.maxUnavailable === undefined ? 'minAvailable' : 'maxUnavailable'),
      data: { budget: metadata.name },
    };
  }

  /** The budgets that cover a pod. They are tracked only once somebody asks. */
  budgetsOf(pod: Pod): Budget[] {
    this.tracked ??= this.track();
    return this.tracked.filter(({ pods }) => pods.has(pod));
  }

  /** How many more pods a budget lets go. */
  disruptionsAllowed(budget: Budget): number {
    return Math.max(0, budget.healthy.size - (this.needOf(budget)?.pods ?? Infinity));
  }

  private track(): Budget[] {
    const budgets: Budget[] = [];
    const follow = (object: ApiObject): void => {
      let budget = budgets.find((one) => one.object === object);
      if (!budget) budgets.push((budget = new Budget(object as BudgetObject)));
      for (const pod of this.pods.present) budget.review(pod);
    };
    this.objects.list('PodDisruptionBudget').forEach(follow);
    this.objects.watch((object) => {
      if (object.manifest.kind === 'PodDisruptionBudget') follow(object);
      else for (const { changed } of budgets) changed.notify();
    });
    this.pods.watch((pod) => budgets.forEach((budget) => budget.review(pod)));
    return budgets;
  }

  private needOf({ object, workloads }: Budget): { pods: number; why: string } | null {
    const { minAvailable, maxUnavailable } = object.manifest.spec;
    if (typeof minAvailable === 'number') return { pods: minAvailable, why: `minAvailable ${minAvailable}` };
    let expected = 0;
    for (const [workload, { canScale }] of workloads) {
      if (!canScale) return null;
      expected += (this.objects.find(workload)?.manifest.spec as { replicas?: number }).replicas ?? 1;
    }
    if (expected === 0) return null;
    if (maxUnavailable !== undefined) {
      const pods = Math.max(0, expected - scaledValue(maxUnavailable, expected, 'up'));
      return { pods, why: `${counted(expected, 'replica')} − maxUnavailable ${maxUnavailable}` };
    }
    if (minAvailable === undefined) return null;
    return { pods: scaledValue(minAvailable, expected, 'up'), why: `minAvailable ${minAvailable} of ${expected}` };
  }
}
