import { findContainer } from '../../model/containers.ts';
import type { JobSpec, PodFailureRule } from '../../model/workloads.ts';
import type { Field } from '../field.ts';

const ACTIONS = ['Count', 'FailIndex', 'FailJob', 'Ignore'];
const OPERATORS = ['In', 'NotIn'];

export function checkPodFailurePolicy(spec: JobSpec, field: Field): void {
  const rules = spec.podFailurePolicy?.rules ?? [];
  field.atMost(rules, 20);
  rules.forEach(({ action, onExitCodes, onPodConditions = [] }, index) => {
    const at = field.at(index);
    checkChoice(action, ACTIONS, at.at('action'));
    if (action === 'FailIndex' && spec.backoffLimitPerIndex === undefined) {
      at.at('action').invalid(action, 'requires the backoffLimitPerIndex to be set');
    }
    if (onExitCodes) checkExitCodes(onExitCodes, spec, at.at('onExitCodes'));
    onPodConditions.forEach(({ status }, position) => {
      at.at('onPodConditions', position, 'status').oneOf(status, ['False', 'True', 'Unknown']);
    });
    if (onExitCodes && onPodConditions.length > 0)
      at.error('Invalid value: specifying both OnExitCodes and OnPodConditions is not supported');
    if (!onExitCodes && onPodConditions.length === 0)
      at.error('Invalid value: specifying one of OnExitCodes and OnPodConditions is required');
  });
}

function checkExitCodes(requirement: NonNullable<PodFailureRule['onExitCodes']>, spec: JobSpec, field: Field): void {
  const { operator, containerName, values } = requirement;
  checkChoice(operator, OPERATORS, field.at('operator'));
  if (containerName !== undefined && !findContainer(spec.template.spec, containerName)) {
    field
      .at('containerName')
      .invalid(containerName, 'must be one of the container or initContainer names in the pod template');
  }
  const at = field.at('values');
  if (values.length === 0) at.invalid(values, 'at least one value is required');
  at.atMost(values, 255);
  values.slice(0, 255).forEach((value, index) => {
    if (value === 0 && operator === 'In') at.at(index).invalid(value, 'must not be 0 for the In operator');
    if (values.indexOf(value) < index) at.at(index).duplicate(value);
  });
  if (values.some((value, index) => value < (values[index - 1] ?? value))) at.invalid(values, 'must be ordered');
}

function checkChoice(value: string, choices: string[], field: Field): void {
  if (value) field.oneOf(value, choices);
  else field.required(`valid values: [${choices.map((choice) => `"${choice}"`).join(' ')}]`);
}

export function checkSuccessPolicy({ successPolicy, completions = 0 }: JobSpec, field: Field): void {
  if (successPolicy?.rules.length === 0)
    field.required('at least one rules must be specified when the successPolicy is specified');
  successPolicy?.rules.forEach((rule, index) => {
    const at = field.at(index);
    const { succeededCount, succeededIndexes } = rule;
    if (succeededCount === undefined && succeededIndexes === undefined) {
      at.required('at least one of succeededCount or succeededIndexes must be specified');
    }
    const fault = succeededIndexes && indexesFault(succeededIndexes, completions);
    if (fault) at.at('succeededIndexes').invalid(succeededIndexes, `error parsing succeededIndexes: ${fault}`);
    at.nonNegative(rule, 'succeededCount');
    if ((succeededCount ?? 0) > completions) {
      at.at('succeededCount').invalid(
        succeededCount,
        `must be less than or equal to ${completions} (the number of specified completions)`,
      );
    }
  });
}

/** What is wrong with a list of indexes such as `0,2-4`. */
function indexesFault(indexes: string, completions: number): string | undefined {
  let previous = -1;
  for (const part of indexes.split(/[,-]/)) {
    if (!/^\d+$/.test(part)) return `cannot convert string to integer for index: "${part}"`;
    if (Number(part) >= completions) return `too large index: "${part}"`;
    if (Number(part) <= previous) return `non-increasing order, previous: ${previous}, current: ${part}`;
    previous = Number(part);
  }
  return undefined;
}
