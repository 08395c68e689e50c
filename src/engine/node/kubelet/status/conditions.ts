import { isSidecar, longRunningOf } from '../../../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../../../scenario/model/pod.ts';
import {
  type Condition,
  conditionOf,
  containerStatusOf,
  isTerminal,
  type PodStatus,
} from '../../../../trace/status.ts';
import { type ConditionValue, withValue } from '../../../api/pod.ts';

// These mirror status/generate.go.

// Most statuses have these, so they are made once.
const INITIALIZED: ConditionValue = { type: 'Initialized', status: 'True' };
const READY: ConditionValue = { type: 'Ready', status: 'True' };
const CONTAINERS_READY: ConditionValue = { type: 'ContainersReady', status: 'True' };
const COMPLETED: ConditionValue = { type: 'ContainersReady', status: 'False', reason: 'PodCompleted' };
const FAILED: ConditionValue = { type: 'ContainersReady', status: 'False', reason: 'PodFailed' };
/** The next pod is likely to have the same containers unready. */
let latest = { unready: '', value: CONTAINERS_READY };

/** Their names, with spaces between them. */
function unreadyContainers(spec: PodSpec, status: PodStatus): string {
  const containers = longRunningOf(spec);
  let names = '';
  for (let index = 0; index < containers.length; index++) {
    const { name } = containers[index] as Container;
    if (!containerStatusOf(status, name)?.ready) names = names === '' ? name : `${names} ${name}`;
  }
  return names;
}

export function initializedCondition(spec: PodSpec, status: PodStatus, staysTrue: boolean): ConditionValue {
  const type = 'Initialized';
  if (status.phase === 'Succeeded') return { type, status: 'True', reason: 'PodCompleted' };
  if (!spec.initContainers) return INITIALIZED;
  const incomplete = spec.initContainers.filter((init) => {
    const container = containerStatusOf(status, init.name);
    return !(isSidecar(init) ? container?.started : container?.ready);
  });
  const hasApp = status.containerStatuses.some(({ state }) => state.running ?? state.terminated);
  if (incomplete.length === 0 || hasApp || staysTrue) return INITIALIZED;
  const message = `containers with incomplete status: [${incomplete.map(({ name }) => name).join(' ')}]`;
  return { type, status: 'False', reason: 'ContainersNotInitialized', message };
}

/** Ready, given ContainersReady. `gates` is the status that holds the conditions of readiness gates. */
export function podReady(spec: PodSpec, containers: ConditionValue, gates: PodStatus): ConditionValue {
  const { status, reason, message } = containers;
  if (status === 'False') return { type: 'Ready', status, reason, message };
  if (!spec.readinessGates) return READY;
  const unmet = spec.readinessGates.flatMap(({ conditionType }) => {
    const condition = conditionOf(gates, conditionType);
    if (!condition) return [`corresponding condition of pod readiness gate "${conditionType}" does not exist.`];
    return condition.status === 'True'
      ? []
      : [`the status of pod readiness gate "${conditionType}" is not "True", but False`];
  });
  if (unmet.length === 0) return READY;
  return { type: 'Ready', status: 'False', reason: 'ReadinessGatesNotReady', message: unmet.join(', ') };
}

export function containersReady(spec: PodSpec, status: PodStatus): ConditionValue {
  if (isTerminal(status.phase)) return status.phase === 'Succeeded' ? COMPLETED : FAILED;
  const unready = unreadyContainers(spec, status);
  if (unready === '') return CONTAINERS_READY;
  if (unready !== latest.unready) {
    const message = `containers with unready status: [${unready}]`;
    latest = { unready, value: { type: 'ContainersReady', status: 'False', reason: 'ContainersNotReady', message } };
  }
  return latest.value;
}

/** The status's conditions, with Ready and ContainersReady as its containers now call for. */
export function withReadiness(spec: PodSpec, status: PodStatus, gates: PodStatus, now: number): Condition[] {
  const containers = containersReady(spec, status);
  return withValue(withValue(status.conditions, podReady(spec, containers, gates), now), containers, now);
}
