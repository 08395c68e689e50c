import { appsOf, isSidecar, named } from '../../../../scenario/model/containers.ts';
import type { Container } from '../../../../scenario/model/pod.ts';
import { mapped } from '../../../../scenario/plain.ts';
import {
  type Condition,
  conditionOf,
  type ContainerState,
  type ContainerStatus,
  isTerminal,
  type Phase,
  type PodStatus,
} from '../../../../trace/status.ts';
import { type ConditionValue, stamp } from '../../../api/pod.ts';
import type { SmallMap } from '../../../small-map.ts';
import type { Observed, Snapshot } from '../../runtime.ts';
import { hasAppInSandbox } from '../ordering.ts';
import type { Ordering, StartFailure } from '../plan.ts';
import type { ProbeManager } from '../probes/manager.ts';
import { resizeProgress } from '../resize.ts';
import { isDueToStart, restartAllTriggers, RESTARTING_ALL, restartsAfter, type SyncedPod } from '../restart-policy.ts';
import { containersReady, initializedCondition, podReady } from './conditions.ts';
import { hasSameItems, isSameContainer, type StatusManager, unseenEnd } from './manager.ts';

/** Why the kubelet itself ends a pod. */
export interface Failure {
  reason: string;
  message: string;
}

export interface StatusInputs extends SyncedPod {
  readonly status: StatusManager;
  readonly probes: Pick<ProbeManager, 'updateStatus'>;
  readonly ordering: Ordering;
  readonly startFailures: Pick<SmallMap<string, StartFailure>, 'get'>;
}

/** What a status is made from, besides the worker. */
interface Observation {
  snapshot: Snapshot;
  hasStopped: boolean;
  failure: Failure | null;
  pendingResize: ConditionValue | null;
}

const SANDBOX_READY: ConditionValue = { type: 'PodReadyToStartContainers', status: 'True' };
const SANDBOX_UNREADY: ConditionValue = { type: 'PodReadyToStartContainers', status: 'False' };
const ALL_RESTARTED: ConditionValue = { type: RESTARTING_ALL, status: 'False' };
const ALL_RESTART: ConditionValue = {
  type: RESTARTING_ALL,
  status: 'True',
  reason: 'RestartAllContainersStarted',
  message: 'container exited with restart policy rule',
};
const CREATING: ContainerState = { waiting: { reason: 'ContainerCreating' } };
const INITIALIZING: ContainerState = { waiting: { reason: 'PodInitializing' } };
const NO_STATE: ContainerState = {};

/** Mirrors `generateAPIPodStatus` in kubelet_pods.go. Building a status makes unready containers probe out of turn. */
export function generateStatus(worker: StatusInputs, inputs: Observation): PodStatus {
  const { spec, pod } = worker;
  const { snapshot, hasStopped, failure } = inputs;
  const old = worker.status.cached;
  const initContainerStatuses = spec.initContainers
    ? statusesOf(worker, snapshot, spec.initContainers, old.initContainerStatuses, false)
    : old.initContainerStatuses;
  const containerStatuses = statusesOf(worker, snapshot, appsOf(spec), old.containerStatuses, true);
  const areContainersAsBefore =
    containerStatuses === old.containerStatuses && initContainerStatuses === old.initContainerStatuses;
  const isSettled = worker.status.settledFor === snapshot && (!snapshot.sandbox || old.podIP === pod.ip);
  if (areContainersAsBefore && isSettled && isUndisturbed(worker, inputs)) return old;

  const { conditions, startTime = pod.context.seconds } = old;
  const status: PodStatus = snapshot.sandbox
    ? { phase: 'Pending', startTime, conditions, initContainerStatuses, containerStatuses, podIP: pod.ip }
    : { phase: 'Pending', startTime, conditions, initContainerStatuses, containerStatuses };
  if (spec.ephemeralContainers) {
    const before = old.ephemeralContainerStatuses ?? [];
    status.ephemeralContainerStatuses = statusesOf(worker, snapshot, spec.ephemeralContainers, before, false);
  }

  const isRestartingAll = restartAllTriggers(worker, snapshot).length > 0;
  status.phase = phaseOf(worker, status, hasStopped, snapshot);
  if (isRestartingAll && isTerminal(status.phase)) status.phase = 'Running';
  if (isTerminal(pod.status.phase)) status.phase = pod.status.phase;
  else if (isTerminal(old.phase) && !isTerminal(status.phase)) status.phase = old.phase;
  if (old.reason && status.phase === old.phase) Object.assign(status, { reason: old.reason, message: old.message });
  if (failure) Object.assign(status, { phase: 'Failed' }, failure);

  status.conditions = conditionsOf(worker, status, inputs, isRestartingAll);
  worker.status.settledFor = snapshot;
  worker.status.isRestartingAll = isRestartingAll;
  return status;
}

/** Whether the phase and the conditions rest on the snapshot and the containers' statuses alone. */
function isUndisturbed({ pod, spec, deletion }: StatusInputs, { failure, hasStopped }: Observation): boolean {
  const isPlain = pod.specEntry === pod.createdEntry && !spec.readinessGates && !spec.ephemeralContainers;
  return isPlain && !deletion && !failure && !hasStopped && !isTerminal(pod.status.phase);
}

/** What has not changed is kept, the list too. */
function statusesOf(
  worker: StatusInputs,
  snapshot: Snapshot,
  containers: readonly Container[],
  before: ContainerStatus[],
  isSorted: boolean,
): ContainerStatus[] {
  const statuses = mapped(containers, (container) => {
    const previous = named(before, container.name);
    const status = containerStatus(worker, snapshot, container, previous);
    worker.probes.updateStatus(status);
    return previous && isSameContainer(previous, status) ? previous : status;
  });
  if (isSorted && statuses.length > 1) statuses.sort((a, b) => (a.name < b.name ? -1 : 1));
  return hasSameItems(statuses, before) ? before : statuses;
}

function conditionsOf(
  worker: StatusInputs,
  status: PodStatus,
  { snapshot, pendingResize }: Observation,
  isRestartingAll: boolean,
): Condition[] {
  const { spec, features } = worker;
  const old = worker.status.cached;
  const now = worker.pod.context.seconds;
  const restarting = conditionOf(old, RESTARTING_ALL);
  const wasInitialized = conditionOf(old, 'Initialized');
  const staysInitialized =
    wasInitialized?.status === 'True' && (restarting !== undefined || features.has('initializedStaysTrue'));
  const initialized = stamp(initializedCondition(spec, status, staysInitialized), wasInitialized, now);
  const readiness = containersReady(spec, status);
  const pod = stamp(podReady(spec, readiness, worker.pod.status), conditionOf(old, 'Ready'), now);
  const containers = stamp(readiness, conditionOf(old, 'ContainersReady'), now);
  const sandbox = snapshot.sandbox?.isReady ? SANDBOX_READY : SANDBOX_UNREADY;
  const conditions = features.has('PodReadyToStartContainersCondition')
    ? [stamp(sandbox, conditionOf(old, sandbox.type), now), initialized, pod, containers]
    : [initialized, pod, containers];
  const resize = resizeProgress(worker, snapshot);
  if (pendingResize) conditions.push(stamp(pendingResize, conditionOf(old, pendingResize.type), now));
  if (resize) conditions.push(stamp(resize, conditionOf(old, resize.type), now));
  if (isRestartingAll || restarting)
    conditions.push(stamp(isRestartingAll ? ALL_RESTART : ALL_RESTARTED, restarting, now));
  return hasSameItems(conditions, old.conditions) ? old.conditions : conditions;
}

/** Mirrors `convertToAPIContainerStatuses` in kubelet_pods.go. `started` and `ready` are the probe manager's to set. */
function containerStatus(
  worker: StatusInputs,
  snapshot: Snapshot,
  container: Container,
  old: ContainerStatus | undefined,
): ContainerStatus {
  const { name } = container;
  const observed = snapshot.containers.get(name);
  const newest = observed?.[0];
  const status = newest ? observedStatus(newest, observed[1]) : unobservedStatus(worker, container, old);

  const verdict = worker.ordering.verdictOn?.(name);
  if (verdict && !status.state.running) return { ...status, state: { terminated: verdict } };

  const failure = worker.startFailures.get(name);
  if (!failure) return status;
  const hasDoneItsPart = newest?.ending?.exitCode === 0 && worker.spec.initContainers?.includes(container);
  if (!hasDoneItsPart && isDueToStart(worker, container, newest)) {
    if (status.state.terminated) status.lastState = status.state;
    status.state = { waiting: failure };
  }
  return status;
}

function observedStatus({ instance, state }: Observed, previous: Observed | undefined): ContainerStatus {
  const { name, id: containerID, restartCount } = instance;
  const { image, resources } = instance.spec;
  const lastState = previous ? previous.state : NO_STATE;
  return resources
    ? { name, image, containerID, state, lastState, ready: false, started: false, restartCount, resources }
    : { name, image, containerID, state, lastState, ready: false, started: false, restartCount };
}

function unobservedStatus(
  { spec, status, deletion }: StatusInputs,
  { name, image }: Container,
  old: ContainerStatus | undefined,
): ContainerStatus {
  if (!status.wasReset(name) && !old?.state.terminated && !old?.state.running) {
    const state = spec.initContainers?.length ? INITIALIZING : CREATING;
    const lastState = old?.lastState ?? NO_STATE;
    return { name, image, ready: false, started: false, restartCount: old?.restartCount ?? 0, lastState, state };
  }
  const blank = {
    name,
    image,
    ready: false,
    started: false,
    restartCount: old?.restartCount ?? 0,
    lastState: old?.lastState ?? {},
  };
  if (status.wasReset(name)) {
    const waiting = {
      reason: 'RestartingAllContainers',
      message: 'The container is removed because RestartAllContainers in place',
    };
    return {
      ...blank,
      state: { waiting },
      lastState: unseenEnd(waiting.reason, waiting.message),
      restartCount: status.restartCountOf(name),
    };
  }
  if (old?.state.terminated) return { ...old };
  const state = spec.initContainers?.length ? INITIALIZING : CREATING;
  if (blank.lastState.terminated) return { ...blank, state };
  const lastState = unseenEnd(
    'ContainerStatusUnknown',
    'The container could not be located when the pod was deleted.  The container used to be Running',
  );
  return { ...blank, state, lastState, restartCount: blank.restartCount + (deletion ? 0 : 1) };
}

/** Mirrors `getPhase` in kubelet_pods.go. `hasStopped` means that termination has finished. */
function phaseOf(worker: StatusInputs, status: PodStatus, hasStopped: boolean, snapshot: Snapshot): Phase {
  const { spec, ordering, features } = worker;
  const { initContainerStatuses: inits, containerStatuses: apps } = status;
  let isInitPending = false;
  let isSidecarPending = false;
  let isWaiting = false;
  let isRunning = false;

  for (let index = 0; index < inits.length; index++) {
    const container = spec.initContainers?.[index] as Container;
    const { state, lastState, started } = inits[index] as ContainerStatus;
    const ended = state.running ? undefined : (state.terminated ?? lastState.terminated);
    if (isSidecar(container)) {
      isSidecarPending ||= !ended && !started;
      isWaiting ||= !ended && !state.running;
      isRunning ||= state.running !== undefined;
    } else if (!ended) isInitPending = true;
    else if (
      ended.exitCode !== 0 &&
      ended.reason !== 'RestartingAllContainers' &&
      !restartsAfter(spec, container, ended.exitCode)
    )
      return 'Failed';
  }

  let allSucceeded = true;
  let anyRestarts = false;
  for (let index = 0; index < apps.length; index++) {
    const { name, state, lastState } = apps[index] as ContainerStatus;
    if (state.running) {
      isRunning = true;
      continue;
    }
    if (ordering.isLeftOutOfPhase?.(name)) continue;
    const ended = state.terminated ?? lastState.terminated;
    if (!ended) return 'Pending';
    allSucceeded &&= state.terminated?.exitCode === 0;
    // Without container rules, a waiting container counts as failed whatever its last exit code was.
    const exitCode = features.has('ContainerRestartRules') ? ended.exitCode : (state.terminated?.exitCode ?? 1);
    anyRestarts ||=
      !ordering.verdictOn?.(name) &&
      (ended.reason === 'RestartingAllContainers' ||
        restartsAfter(spec, named(appsOf(spec), name) as Container, exitCode));
  }

  if (isWaiting || (isInitPending && features.has('pendingWhileInitRunsAgain'))) return 'Pending';
  if ((isInitPending || isSidecarPending) && !hasAppInSandbox(worker, snapshot)) return 'Pending';
  if (isRunning || (anyRestarts && !hasStopped)) return 'Running';
  return allSucceeded ? 'Succeeded' : 'Failed';
}
