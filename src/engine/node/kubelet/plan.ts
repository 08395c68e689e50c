import type { Container, PodSpec, ProbeType } from '../../../scenario/model/pod.ts';
import type { Scenario } from '../../../scenario/model/scenario.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { StopReason, TracePod } from '../../../trace/pod.ts';
import type { Terminated } from '../../../trace/status.ts';
import type { SmallMap } from '../../small-map.ts';
import type { Instance, Observed, Runtime, Snapshot } from '../runtime.ts';
import type { BackOff } from './back-off.ts';
import type { ProbeManager } from './probes/manager.ts';
import { restartsForResize } from './resize.ts';
import { explainRestart, type SyncedPod } from './restart-policy.ts';

/** What the plan of a sync is made from, besides the snapshot. */
export interface PlanInputs extends SyncedPod {
  readonly runtime: Runtime;
  readonly probes: Pick<ProbeManager, 'verdict'>;
  readonly crashBackOff: BackOff;
  /** Why each container's last start failed (reason_cache.go). */
  readonly startFailures: SmallMap<string, StartFailure>;
  /** Asks for another sync. */
  trigger(cause: EntryId | null): void;
}

export interface StartFailure {
  /** The container's waiting reason. */
  reason: string;
  message: string;
}

export interface StartOutcome {
  /** The last thing that happened. */
  entry: EntryId;
  failure?: StartFailure;
  backOffEndsAt?: number;
}

export interface Start {
  container: Container;
  /** What it waited for. Called only when the start is really tried, as it may record an entry. */
  cause(): EntryId;
  /** Ends the sentence "NAME starts". */
  because?: string;
  /** A restart that another container caused does not back off. */
  skipsBackOff?: boolean;
  /** Set when the ordering has failed this attempt already. */
  refusal?: StartOutcome;
}

export interface Kill {
  instance: Instance;
  reason: StopReason;
  /** The Killing event's. */
  message: string;
  /** Ends the sentence "The kubelet stops NAME". */
  because: string;
  cause: EntryId;
}

/** What one sync does. Mirrors `podActions` in kuberuntime_manager.go. */
export interface Plan {
  /** Set when every container and the sandbox are to be stopped. */
  killPod: { because: string; cause: EntryId } | null;
  createSandbox: boolean;
  /** One at a time, before any start. */
  kills: Kill[];
  /** One after another. */
  starts: Start[];
  /** Set when a start that blocks, as in postStart, does not hold up the others of this sync. */
  startsTogether?: boolean;
}

export type Order = TracePod['order'];

export interface StopRules {
  /** Whether it waits for its turn even after the grace period has run out. */
  outwaitsGrace: boolean;
  /** Whether its preStop waits for its turn too. */
  delaysPreStop: boolean;
  /** The seconds that it gets after its signal, however little grace is left. */
  minimumGrace: number;
}

/** Start order, stop order and what a restart spreads to. The designs that never shipped replace these. */
export interface Ordering {
  /** What to start and stop in a sandbox that is ready. */
  plan(worker: PlanInputs, snapshot: Snapshot): Plan;
  /** What waits for what. The kubelet stops containers by `stop`; `start` describes what `plan` does. */
  edges(spec: PodSpec): Order;
  /** Undefined for a container that stops by the shipped rules. */
  stopRules?(container: string): StopRules | undefined;
  /** Whether an app container is left out of the pod's phase, as a native sidecar is. */
  isLeftOutOfPhase?(container: string): boolean;
  /** The final state of a container that the ordering will never start again. */
  verdictOn?(container: string): Terminated | undefined;
}

/** Puts other rules over an ordering, or returns it as it is. */
export type Reorder = (base: Ordering, spec: PodSpec, scenario: Scenario) => Ordering;

export function emptyPlan(): Plan {
  // V8 copies a literal that holds literals on a slow path.
  const kills: Kill[] = [];
  const starts: Start[] = [];
  return { killPod: null, createSandbox: false, kills, starts };
}

/** The start of a container that has exited, or is being killed in the same sync. */
export function restartOf(worker: PlanInputs, container: Container, { instance }: Observed): Start {
  return {
    container,
    cause: () => (instance.ending ? explainRestart(worker, container, instance, instance.ending) : instance.startEntry),
  };
}

export function killForProbe(
  worker: PlanInputs,
  instance: Instance,
  probe: Exclude<ProbeType, 'readiness'>,
  subject: string,
): Kill | null {
  const verdict = worker.probes.verdict(instance, probe);
  if (verdict?.result !== 'failure') return null;
  const message = `${subject} ${instance.name} failed ${probe} probe`;
  return { instance, reason: probe, message, because: `because its ${probe} probe failed`, cause: verdict.cause };
}

export function killForNewImage(
  worker: PlanInputs,
  container: Container,
  instance: Instance,
  subject: string,
): Kill | null {
  if (instance.spec.image === container.image) return null;
  const message = `${subject} ${instance.name} definition changed`;
  return {
    instance,
    reason: 'imageChanged',
    message,
    because: `because its image is now ${container.image}`,
    cause: worker.pod.specEntry,
  };
}

export function killForResize(worker: PlanInputs, container: Container, instance: Instance): Kill | null {
  if (instance.spec === container || !restartsForResize(instance.spec, container)) return null;
  const message = `Container ${instance.name} resize requires restart`;
  return {
    instance,
    reason: 'resize',
    message,
    because: 'because its resizePolicy asks for a restart',
    cause: worker.pod.specEntry,
  };
}
