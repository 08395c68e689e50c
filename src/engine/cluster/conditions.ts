import { type Condition, conditionOf, type PodStatus } from '../../trace/status.ts';

export type ConditionValue = Omit<Condition, 'lastTransitionTime'>;

/** Dates a condition: its transition time moves only when its status does. */
export function stamp(value: ConditionValue, previous: PodStatus, now: number): Condition {
  const old = conditionOf(previous, value.type);
  if (old?.status !== value.status) return { ...value, lastTransitionTime: now };
  return old.reason === value.reason && old.message === value.message
    ? old
    : { ...value, lastTransitionTime: old.lastTransitionTime };
}

export function withCondition(status: PodStatus, value: ConditionValue, now: number): PodStatus {
  const condition = stamp(value, status, now);
  const conditions = conditionOf(status, value.type)
    ? status.conditions.map((old) => (old.type === value.type ? condition : old))
    : [...status.conditions, condition];
  return { ...status, conditions };
}
