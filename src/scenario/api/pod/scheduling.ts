import {
  type NodeSelectorTerm,
  type NodeSpec,
  type PodAffinityTerm,
  type SchedulingFields,
  type SpreadConstraint,
  TAINT_EFFECTS,
  type Toleration,
} from '../../model/node.ts';
import type { Field } from '../field.ts';
import { checkRequirement, checkSelector } from '../kinds/selectors.ts';

/** Mirrors the checks of affinity, tolerations, spread and taints in pkg/apis/core/validation. */

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const POD_AFFINITIES = ['podAffinity', 'podAntiAffinity'] as const;

/** Every pod affinity term and spread constraint, with its field. */
export function topologyRules(spec: SchedulingFields, field: Field): [PodAffinityTerm | SpreadConstraint, Field][] {
  const rules: [PodAffinityTerm | SpreadConstraint, Field][] = [];
  for (const kind of POD_AFFINITIES) {
    const at = field.at('affinity', kind);
    spec.affinity?.[kind]?.[REQUIRED]?.forEach((term, index) => rules.push([term, at.at(REQUIRED, index)]));
    spec.affinity?.[kind]?.[PREFERRED]?.forEach(({ podAffinityTerm }, index) =>
      rules.push([podAffinityTerm, at.at(PREFERRED, index, 'podAffinityTerm')]),
    );
  }
  spec.topologySpreadConstraints?.forEach((one, index) =>
    rules.push([one, field.at('topologySpreadConstraints', index)]),
  );
  return rules;
}

export function checkScheduling(spec: SchedulingFields, field: Field): void {
  if (spec.affinity || spec.topologySpreadConstraints) checkPlacement(spec, field);
  spec.tolerations?.forEach((toleration, index) => checkToleration(toleration, field.at('tolerations', index)));
}

function checkPlacement(spec: SchedulingFields, field: Field): void {
  const { affinity = {}, topologySpreadConstraints = [] } = spec;
  const nodeField = field.at('affinity', 'nodeAffinity');
  const terms = affinity.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms;
  const termsField = nodeField.at(REQUIRED, 'nodeSelectorTerms');
  if (terms?.length === 0) termsField.required('must have at least one node selector term');
  terms?.forEach((term, index) => checkNodeTerm(term, termsField.at(index)));
  affinity.nodeAffinity?.[PREFERRED]?.forEach(({ preference }, index) =>
    checkNodeTerm(preference, nodeField.at(PREFERRED, index, 'preference')),
  );
  for (const kind of ['nodeAffinity', ...POD_AFFINITIES] as const) {
    affinity[kind]?.[PREFERRED]?.forEach(({ weight }, index) => {
      if (weight < 1 || weight > 100)
        field.at('affinity', kind, PREFERRED, index, 'weight').invalid(weight, 'must be in the range 1-100');
    });
  }
  for (const [{ topologyKey, labelSelector }, at] of topologyRules(spec, field)) {
    if (!topologyKey) at.at('topologyKey').required('can not be empty');
    if (labelSelector) checkSelector(labelSelector, at.at('labelSelector'));
  }
  topologySpreadConstraints.forEach((constraint, index) => {
    const at = field.at('topologySpreadConstraints', index);
    if (constraint.maxSkew <= 0) at.at('maxSkew').invalid(constraint.maxSkew, 'must be greater than zero');
    at.at('whenUnsatisfiable').oneOf(constraint.whenUnsatisfiable, ['DoNotSchedule', 'ScheduleAnyway']);
    for (const policy of ['nodeAffinityPolicy', 'nodeTaintsPolicy'] as const)
      at.at(policy).oneOf(constraint[policy], ['Honor', 'Ignore']);
  });
}

// on demand: workloads
function checkNodeTerm({ matchExpressions = [] }: NodeSelectorTerm, field: Field): void {
  matchExpressions.forEach(({ operator, values = [] }, index) => {
    const at = field.at('matchExpressions', index);
    if (operator !== 'Gt' && operator !== 'Lt') checkRequirement({ operator, values }, at);
    else if (values.length !== 1)
      at.at('values').required("must be specified single value when `operator` is 'Lt' or 'Gt'");
  });
}

// on demand: workloads
function checkToleration({ key, operator, value, effect, tolerationSeconds }: Toleration, field: Field): void {
  const operatorField = field.at('operator');
  if (!key && operator !== 'Exists') {
    operatorField.invalid(
      operator ?? '',
      'operator must be Exists when `key` is empty, which means "match all values and all keys"',
    );
  }
  if (tolerationSeconds !== undefined && effect !== 'NoExecute')
    field.at('effect').invalid(effect ?? '', "effect must be 'NoExecute' when `tolerationSeconds` is set");
  if (operator === 'Exists' && value) operatorField.invalid(value, "value must be empty when `operator` is 'Exists'");
  // A gate of 1.35 adds these two.
  if (operator !== 'Gt' && operator !== 'Lt') operatorField.oneOf(operator || undefined, ['Equal', 'Exists']);
  field.at('effect').oneOf(effect || undefined, TAINT_EFFECTS);
}

export function admitNode({ taints = [] }: NodeSpec, field: Field): void {
  taints.forEach(({ key, effect }, index) => {
    if (!key) field.at('taints', index, 'key').required();
    field.at('taints', index, 'effect').oneOf(effect, TAINT_EFFECTS);
  });
}
