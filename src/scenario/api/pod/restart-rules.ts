import type { RestartRule } from '../../model/pod.ts';
import type { Features } from '../../versions.ts';
import type { Field } from '../field.ts';
import type { PlacedContainer } from './placed.ts';

/** A container's own `restartPolicy` and `restartPolicyRules`. */
export function checkRestartRules({ container, list, field }: PlacedContainer, features: Features): void {
  const { restartPolicy, restartPolicyRules: rules = [] } = container;
  const policyField = field.at('restartPolicy');
  const isInit = list === 'initContainers';
  if (!features.has('ContainerRestartRules')) {
    if (isInit) policyField.oneOf(restartPolicy, ['Always']);
    else if (restartPolicy !== undefined) policyField.forbidden('may not be set for non-init containers');
    return;
  }
  const rulesField = field.at('restartPolicyRules');
  const restartsAll = features.has('RestartAllContainersOnContainerExits');
  if (restartPolicy === undefined && rules.length > 0) {
    policyField.required('must specify restartPolicy when restart rules are used');
  }
  policyField.oneOf(restartPolicy, ['Always', 'Never', 'OnFailure']);
  if (isInit && restartPolicy === 'Always' && rules.length > 0 && !restartsAll) {
    rulesField.forbidden('restartPolicyRules are not allowed for init containers with restart policy Always');
  }
  rulesField.atMost(rules, 20);
  rules.forEach(({ action, exitCodes }: Partial<RestartRule>, index) => {
    rulesField.at(index, 'action').oneOf(action, restartsAll ? ['Restart', 'RestartAllContainers'] : ['Restart']);
    checkExitCodes(exitCodes, rulesField.at(index, 'exitCodes'));
  });
}

function checkExitCodes(exitCodes: RestartRule['exitCodes'] | undefined, field: Field): void {
  if (!exitCodes) return field.required('must be specified');
  field.at('operator').oneOf(exitCodes.operator, ['In', 'NotIn']);
  field.at('values').atMost(exitCodes.values, 255);
}
