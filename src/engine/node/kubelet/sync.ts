import { appsOf, kindOf } from '../../../scenario/model/containers.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import type { EntryId } from '../../../trace/entry.ts';
import { LATENCY } from '../../clock/latencies.ts';
import { type Fiber, sleep, type Task } from '../../clock/task.ts';
import { SmallMap } from '../../small-map.ts';
import { newestOf, observe, type Observed, type Snapshot } from '../runtime.ts';
import { markWaits } from './ordering.ts';
import { emptyPlan, type Plan, type Start, type StartOutcome } from './plan.ts';
import { resizeInPlace } from './resize.ts';
import { policyOf, restartAllTriggers } from './restart-policy.ts';
import { isBackingOff, refuseForBackOff, startContainer, type StartInputs } from './start.ts';
import { killContainer, killPod } from './stop.ts';

export interface SyncResult {
  acted: boolean;
  failed: boolean;
  /** When the first back-off that refused a start ends. */
  backOffEndsAt: number;
  /** Whether the next sync must not wait for a trigger. */
  continues: boolean;
}

/**
 * Brings the runtime one step nearer the spec. Most syncs find nothing to do, or only a back-off, and need no task.
 * Mirrors `SyncPod` in kuberuntime_manager.go.
 */
export function syncRuntime(worker: StartInputs, snapshot: Snapshot): SyncResult | Task<SyncResult> {
  if (worker.status.isRestartingAll) return removeAllContainers(worker, snapshot);
  const plan = computePlan(worker, snapshot);
  if (plan.killPod || plan.createSandbox || plan.kills.length > 0 || plan.startsTogether)
    return carryOut(worker, snapshot, plan);
  const { starts } = plan;
  for (let index = 0; index < starts.length; index++)
    if (!isBackingOff(worker, snapshot, starts[index] as Start)) return carryOut(worker, snapshot, plan);
  const result = resultOf(worker, snapshot, plan);
  for (let index = 0; index < starts.length; index++) {
    const start = starts[index] as Start;
    noteOutcome(worker, result, start, refuseForBackOff(worker, snapshot, start));
    if (kindOf(worker.spec, start.container.name) === 'init') break;
  }
  return result;
}

/** Applies resizes, and says how the sync stands before its starts. */
function resultOf(worker: StartInputs, snapshot: Snapshot, { killPod, kills, starts }: Plan): SyncResult {
  const acted = killPod !== null || kills.length + starts.length > 0;
  return { acted, failed: false, backOffEndsAt: Infinity, continues: resizeInPlace(worker, snapshot) };
}

function noteOutcome(worker: StartInputs, result: SyncResult, { container }: Start, outcome: StartOutcome): void {
  const { failure, backOffEndsAt = Infinity } = outcome;
  if (failure) worker.startFailures.set(container.name, failure);
  else worker.startFailures.delete(container.name);
  result.failed ||= failure !== undefined;
  result.backOffEndsAt = Math.min(result.backOffEndsAt, backOffEndsAt);
}

function* carryOut(worker: StartInputs, snapshot: Snapshot, planned: Plan): Task<SyncResult> {
  let plan = planned;
  if (plan.killPod) {
    if (plan.createSandbox)
      worker.pod.recorder.event(
        'Normal',
        'SandboxChanged',
        null,
        'Pod sandbox changed, it will be killed and re-created.',
        plan.killPod.cause,
      );
    const grace = worker.deletion?.grace ?? worker.spec.terminationGracePeriodSeconds;
    yield* killPod(worker, snapshot, grace, plan.killPod.because, plan.killPod.cause);
  }
  for (const kill of plan.kills) yield* killContainer(worker, kill);
  if (plan.createSandbox) {
    yield* createSandbox(worker, snapshot.sandbox?.entry ?? worker.runtime.mountedEntry);
    plan = planNewSandbox(worker, snapshot);
  }
  const result = resultOf(worker, snapshot, plan);
  const { starts } = plan;
  const outcomes = yield* (plan.startsTogether ? startTogether : startInTurn)(worker, snapshot, starts);
  outcomes.forEach((outcome, index) => noteOutcome(worker, result, starts[index] as Start, outcome));
  return result;
}

function* startInTurn(worker: StartInputs, snapshot: Snapshot, starts: Start[]): Task<StartOutcome[]> {
  const outcomes: StartOutcome[] = [];
  let heldUp: Pick<Start, 'cause' | 'because'> | undefined;
  for (const start of starts) {
    const { name, lifecycle } = start.container;
    const retry = worker.startFailures.has(name) && { because: 'on a retry' };
    const triedAt = worker.pod.context.clock.now;
    const late = newestOf(snapshot, name) ? undefined : retry || heldUp;
    const outcome = yield* startContainer(worker, snapshot, late ? { ...start, ...late } : start);
    const { entry, failure } = outcome;
    outcomes.push(outcome);
    if (failure && kindOf(worker.spec, name) === 'init') break;
    if (lifecycle?.postStart && (!failure || failure.reason === 'PostStartHookError')) {
      heldUp = {
        cause: () => entry,
        because: `now that the postStart hook of ${name} ${failure ? 'is over' : 'has returned'}`,
      };
    } else if (worker.pod.context.clock.now - triedAt > LATENCY.relist) {
      heldUp = { cause: () => entry, because: `now that the kubelet is no longer busy with ${name}` };
    }
  }
  return outcomes;
}

function* startTogether(worker: StartInputs, snapshot: Snapshot, starts: Start[]): Task<StartOutcome[]> {
  const fibers: Fiber<StartOutcome>[] = [];
  for (const start of starts) {
    fibers.push(worker.fibers.spawn(startContainer(worker, snapshot, start)));
    yield sleep(LATENCY.createContainer);
  }
  const outcomes: StartOutcome[] = [];
  for (const { result } of fibers) outcomes.push(yield* result.wait());
  return outcomes;
}

function* createSandbox(worker: StartInputs, cause: EntryId): Task {
  const { pod, runtime, spec } = worker;
  const attempt = runtime.sandbox ? runtime.sandbox.attempt + 1 : 0;
  // Forgetting the init list is what makes it run again.
  for (const { name } of spec.initContainers ?? []) runtime.remove(name);
  yield sleep(LATENCY.createSandbox);
  const host = pod.index * 4 + (attempt % 4) + 2;
  pod.ip = `10.${244 + (host >> 16)}.${(host >> 8) & 255}.${host & 255}`;
  worker.runtime.world.resetNetwork();
  const text = attempt
    ? 'A new sandbox is ready, so the pod starts again from its first container. Volumes are kept.'
    : "The pod's sandbox and network are ready.";
  const entry = pod.record({ rule: 'sandbox-ready', text, cause, path: pod.specPath() });
  runtime.setSandbox({ attempt, isReady: true, entry });
  if (attempt > 0) {
    const isDone = (name: string): boolean =>
      spec.restartPolicy === 'OnFailure' && runtime.newest(name)?.ending?.exitCode === 0;
    markWaits(worker, entry, [...(spec.initContainers ?? []), ...appsOf(spec).filter(({ name }) => !isDone(name))]);
  }
}

/** Mirrors `computePodActions` in kuberuntime_manager.go. The order of containers is the `Ordering`'s to decide. */
function computePlan(worker: StartInputs, snapshot: Snapshot): Plan {
  const { sandbox } = snapshot;
  if (!sandbox) return { killPod: null, createSandbox: true, kills: [], starts: [] };
  if (!sandbox.isReady) {
    const killPod = { because: 'its sandbox is dead', cause: sandbox.entry };
    return { ...emptyPlan(), killPod, createSandbox: deservesNewSandbox(worker, snapshot) };
  }
  const plan = worker.ordering.plan(worker, snapshot);
  if (!worker.spec.ephemeralContainers) return plan;
  const ephemeral = worker.spec.ephemeralContainers.filter(({ name }) => !newestOf(snapshot, name));
  if (!plan.killPod)
    plan.starts.unshift(...ephemeral.map((container) => ({ container, cause: () => worker.pod.specEntry })));
  return plan;
}

function deservesNewSandbox({ spec, ordering }: StartInputs, snapshot: Snapshot): boolean {
  if (spec.restartPolicy === 'Never' && snapshot.containers.size > 0) return false;
  const hasSucceeded = (app: Container): boolean =>
    policyOf(spec, app) === 'OnFailure' && newestOf(snapshot, app.name)?.ending?.exitCode === 0;
  return !appsOf(spec).every((app) => hasSucceeded(app) || ordering.isLeftOutOfPhase?.(app.name));
}

/** What starts in a sandbox that this sync has just made: the plan for a pod in which only the apps have a past. */
function planNewSandbox(worker: StartInputs, snapshot: Snapshot): Plan {
  const containers = new SmallMap<string, Observed[]>();
  for (const { name, restartPolicy } of appsOf(worker.spec)) {
    const instance = worker.runtime.newest(name);
    // An app that was running a moment ago starts again whatever code it ended with. A new sandbox ignores an app's own Never.
    if (instance?.ending && newestOf(snapshot, name)?.ending && restartPolicy !== 'Never')
      containers.set(name, [observe(instance)]);
  }
  return worker.ordering.plan(worker, { sandbox: worker.runtime.sandbox, containers });
}

/** Stops and removes every container with no grace, so that the next sync finds a pod that has yet to start. */
// on demand: settings
function* removeAllContainers(worker: StartInputs, snapshot: Snapshot): Task<SyncResult> {
  const { pod, spec, runtime } = worker;
  const triggers = restartAllTriggers(worker, snapshot);
  const name = triggers[0]?.name ?? '';
  const ending = newestOf(snapshot, name)?.ending;
  const cause = pod.record({
    rule: 'restart-all',
    text: `Exit code ${ending?.exitCode} of ${name} matches a RestartAllContainers rule: every container is removed, and the pod starts again in the same sandbox.`,
    cause: ending?.entry ?? null,
    container: name,
    path: pod.pathOf(name, 'restartPolicyRules'),
  });
  const containers = [...appsOf(spec), ...(spec.initContainers ?? [])];
  for (const container of [...containers.filter((other) => !triggers.includes(other)), ...triggers]) {
    const instance = runtime.running(container.name);
    const because = 'because all containers restart';
    if (instance)
      yield* killContainer(
        worker,
        { instance, reason: 'restartAll', message: 'killing', because, cause },
        { grace: 0 },
      );
    const removed = runtime.newest(container.name);
    if (removed) worker.status.noteReset(removed);
    runtime.remove(container.name);
  }
  if (runtime.sandbox) runtime.sandbox = { ...runtime.sandbox, entry: cause };
  markWaits(worker, cause, containers);
  return { acted: true, failed: false, backOffEndsAt: Infinity, continues: true };
}
