import { formatDuration } from '../../../../scenario/duration.ts';
import { isSidecar, longRunningOf, named } from '../../../../scenario/model/containers.ts';
import type { PodSpec } from '../../../../scenario/model/pod.ts';
import { appended, mapped } from '../../../../scenario/plain.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import {
  type Condition,
  conditionOf,
  type ContainerState,
  type ContainerStatus,
  containerStatusOf,
  hasCondition,
  isTerminal,
  type PodStatus,
} from '../../../../trace/status.ts';
import type { PodStore } from '../../../api/pod-store.ts';
import { type Pod, withConditions } from '../../../api/pod.ts';
import { SmallMap } from '../../../small-map.ts';
import type { Instance, Snapshot } from '../../runtime.ts';
import { RESIZE_IN_PROGRESS, RESIZE_PENDING } from '../resize.ts';
import type { SyncedPod } from '../restart-policy.ts';
import { withReadiness } from './conditions.ts';

/** A state for a container whose real end the kubelet did not see. */
export function unseenEnd(reason: string, message: string): ContainerState {
  return { terminated: { exitCode: 137, reason, message, startedAt: null, finishedAt: null } };
}

function replaced<Item>(items: Item[], old: Item, item: Item): Item[] {
  return items.with(items.indexOf(old), item);
}

function hasRun({ state, lastState }: ContainerStatus): boolean {
  return !state.waiting || lastState.terminated !== undefined;
}

function hasFailed({ state }: ContainerStatus): boolean {
  return Boolean(state.terminated?.exitCode);
}

/** Mirrors `hasPodInitialized`. */
function hasInitialized({ initContainers = [] }: PodSpec, status: PodStatus): boolean {
  const last = initContainers.at(-1);
  if (!last || status.containerStatuses.some(hasRun)) return true;
  const { started, state, lastState } = containerStatusOf(status, last.name) ?? {};
  if (isSidecar(last)) return started === true;
  return state?.terminated?.exitCode === 0 || lastState?.terminated?.exitCode === 0;
}

/** The kubelet's copy of a pod's status, and what the API gets to see of it. Mirrors status/status_manager.go. */
export class StatusManager {
  cached: PodStatus;
  /** The snapshot that the cached phase and conditions are up to date with. */
  settledFor: Snapshot | null = null;
  /** Whether the cached status says that all containers restart. */
  isRestartingAll = false;
  /** Until this is set, the API is not told of a terminal phase. */
  hasStopped = false;
  /** The restart counts of containers that RestartAllContainers has removed. */
  private readonly resets = new SmallMap<string, number>();

  constructor(
    private readonly worker: SyncedPod,
    private readonly pods: PodStore,
    private readonly kubelet: { readonly isConnected: boolean },
    private readonly wakeProbes: () => void,
  ) {
    this.cached = worker.pod.status;
  }

  /** An unchanged status is not sent, unless the pod is being deleted. */
  set(status: PodStatus, cause: EntryId, isForced = this.worker.deletion !== null): void {
    const old = this.cached;
    if (!isForced && (status === old || isSameStatus(status, old))) return;
    this.cached = status;
    if (this.resets.size > 0) this.forgetResets();
    if (!isSameToProbes(status, old)) this.wakeProbes();
    this.publish(cause);
  }

  /** A probe's result goes into the status at once, even while the pod worker is busy. */
  setContainerFlag({ name, id }: Instance, flag: 'ready' | 'started', value: boolean, cause: EntryId): void {
    const { spec, pod } = this.worker;
    const { cached } = this;
    const app = named(cached.containerStatuses, name);
    const target = app ?? named(cached.initContainerStatuses, name);
    if (target?.containerID !== id || (flag === 'ready' ? target.ready : target.started) === value) return;
    const changed = { ...target };
    changed[flag] = value;
    const status = withConditions(cached, cached.conditions);
    if (app) status.containerStatuses = replaced(cached.containerStatuses, target, changed);
    else status.initContainerStatuses = replaced(cached.initContainerStatuses, target, changed);
    if (flag === 'ready') status.conditions = withReadiness(spec, status, pod.status, pod.context.seconds);
    else this.settledFor = null;
    this.set(status, cause, false);
  }

  /**
   * The last word on a pod: the phase is terminal, and no container that it got to is left waiting. How far it got is judged
   * by `known`, the API's status when the pod worker last had an update. Mirrors `TerminatePod`.
   */
  terminate(known: PodStatus, cause: EntryId): void {
    const status = withConditions(this.cached, this.cached.conditions);
    const ended = (container: ContainerStatus): ContainerStatus =>
      container.state.terminated
        ? container
        : {
            ...container,
            state: unseenEnd(
              'ContainerStatusUnknown',
              'The container could not be located when the pod was terminated',
            ),
          };
    const inits = status.initContainerStatuses;
    if (hasInitialized(this.worker.spec, known)) status.containerStatuses = mapped(status.containerStatuses, ended);
    const reached = Math.max(inits.findLastIndex(hasRun), 0);
    status.initContainerStatuses = inits.map((container, index) => (index <= reached ? ended(container) : container));
    if (!isTerminal(status.phase)) status.phase = 'Failed';
    this.set(status, cause, true);
  }

  noteReset({ name, restartCount }: Instance): void {
    this.resets.set(name, restartCount + 1);
  }

  wasReset(name: string): boolean {
    return this.resets.has(name);
  }

  private forgetResets(): void {
    for (const name of this.resets.keys())
      if (containerStatusOf(this.cached, name)?.containerID) this.resets.delete(name);
  }

  /** The restart count for a container of which the runtime has no instance. */
  restartCountOf(name: string): number {
    return this.resets.get(name) ?? 0;
  }

  /** Sends the cached status to the API. Mirrors `mergePodStatus`. */
  publish(cause: EntryId): void {
    const { pod, spec } = this.worker;
    const { context } = pod;
    if (pod.removed || !this.kubelet.isConnected) return;
    const api = pod.status;
    const { cached } = this;
    let status = withConditions(cached, mergeConditions(cached, api));
    if (isTerminal(status.phase)) {
      if (!this.hasStopped && !isTerminal(api.phase)) {
        const { reason, message, ...rest } = status;
        status = { ...rest, phase: api.phase };
      } else if (hasCondition(status, 'ContainersReady'))
        status.conditions = withReadiness(spec, status, api, context.seconds);
    }
    this.pods.setStatus(pod, status, explainStatus(pod, status, cause));
  }
}

/** The kubelet's conditions, and then those of others. Unchanged, they are the API's own list. */
function mergeConditions(cached: PodStatus, api: PodStatus): Condition[] {
  let { conditions } = cached;
  for (let index = 0; index < api.conditions.length; index++) {
    const condition = api.conditions[index] as Condition;
    const { type } = condition;
    const isOwn = type === cached.conditions[index]?.type || type === RESIZE_PENDING || type === RESIZE_IN_PROGRESS;
    if (!isOwn && !conditionOf(cached, type)) conditions = appended(conditions, condition);
  }
  return hasSameItems(conditions, api.conditions) ? api.conditions : conditions;
}

/** Records a change of readiness or the end of the pod, and returns the entry that best explains a new status. */
function explainStatus(pod: Pod, status: PodStatus, cause: EntryId): EntryId {
  let entry = cause;
  const isReady = hasCondition(status, 'Ready');
  if (isReady && !pod.isReady) {
    const gates = pod.spec.readinessGates?.length ? ' and its readiness gates are met' : '';
    const text = `Pod ${pod.name} is Ready, ${formatDuration(pod.context.clock.now - pod.createdAt)} after its creation: all its containers are ready${gates}.`;
    const lastReady = pod.recorder.lastActivity();
    entry = pod.record({ rule: 'pod-ready', text, cause: gates ? Math.max(cause, lastReady) : lastReady });
  } else if (!isReady && pod.isReady) {
    const unready = longRunningOf(pod.spec).find(({ name }) => !containerStatusOf(status, name)?.ready)?.name;
    const why = unready ? `${unready} is not ready` : (conditionOf(status, 'Ready')?.message ?? 'it is ending');
    const because = unready ? (pod.recorder.activityOf(unready)?.entry ?? cause) : cause;
    entry = pod.record({
      rule: 'pod-unready',
      text: `Pod ${pod.name} is no longer Ready: ${why}.`,
      cause: because,
      container: unready,
    });
  }
  if (!isTerminal(status.phase) || isTerminal(pod.status.phase)) return entry;

  const failed = status.containerStatuses.find(hasFailed) ?? status.initContainerStatuses.find(hasFailed);
  const why =
    status.phase === 'Succeeded'
      ? 'every app container exited 0'
      : (status.reason ??
        (failed
          ? `${failed.name} ended with exit code ${failed.state.terminated?.exitCode}`
          : 'it was stopped before its containers had finished'));
  const ending =
    status.phase === 'Failed' && failed && !status.reason ? pod.recorder.lastRun(failed.name)?.exitEntry : null;
  return pod.record({
    rule: 'pod-phase',
    text: `Pod ${pod.name} ends as ${status.phase}: ${why}.`,
    cause: ending ?? cause,
    data: { phase: status.phase },
  });
}

/** Statuses are compared field by field, since a large rollout builds tens of thousands. */
function isSameState(a: ContainerState, b: ContainerState): boolean {
  return (
    a === b ||
    (a.waiting?.reason === b.waiting?.reason &&
      a.waiting?.message === b.waiting?.message &&
      a.running?.startedAt === b.running?.startedAt &&
      a.terminated?.reason === b.terminated?.reason &&
      a.terminated?.finishedAt === b.terminated?.finishedAt)
  );
}

export function isSameContainer(a: ContainerStatus, b: ContainerStatus): boolean {
  return (
    a.containerID === b.containerID &&
    a.ready === b.ready &&
    a.started === b.started &&
    a.restartCount === b.restartCount &&
    a.image === b.image &&
    a.resources === b.resources &&
    isSameState(a.state, b.state) &&
    isSameState(a.lastState, b.lastState)
  );
}

export function hasSameItems<Item>(
  a: readonly Item[],
  b: readonly Item[],
  areAlike?: (one: Item, other: Item) => boolean,
): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++)
    if (a[index] !== b[index] && !areAlike?.(a[index] as Item, b[index] as Item)) return false;
  return true;
}

function isSameTarget(a: ContainerStatus, b: ContainerStatus): boolean {
  return a.containerID === b.containerID && a.started === b.started && isSameState(a.state, b.state);
}

/** Probe workers read neither readiness nor conditions, so they sleep through a change of those. */
function isSameToProbes(a: PodStatus, b: PodStatus): boolean {
  return (
    a.phase === b.phase &&
    hasSameItems(a.containerStatuses, b.containerStatuses, isSameTarget) &&
    hasSameItems(a.initContainerStatuses, b.initContainerStatuses, isSameTarget)
  );
}

/** It relies on a new status keeping the old one's lists where they have not changed. */
function isSameStatus(a: PodStatus, b: PodStatus): boolean {
  return (
    a.phase === b.phase &&
    a.reason === b.reason &&
    a.podIP === b.podIP &&
    a.conditions === b.conditions &&
    a.containerStatuses === b.containerStatuses &&
    a.initContainerStatuses === b.initContainerStatuses &&
    a.ephemeralContainerStatuses === b.ephemeralContainerStatuses
  );
}
