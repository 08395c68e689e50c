import type { Field } from '../api/field.ts';
import type { Admission } from '../api/kind.ts';
import { parseQuantity } from '../quantity.ts';
import { type AutoscalerSpec, type ContainerPolicy, SCALED_RESOURCES, UPDATE_MODES } from './autoscaler-spec.ts';

/** Fields behind alpha gates, and the choice of another recommender. */
const NOT_SIMULATED = ['startupBoost', 'evictAfterOOMSeconds', 'oomBumpUpRatio', 'oomMinBumpUp', 'recommenders'];

/** Mirrors the validation of the autoscaler's admission controller. */
export function admitAutoscaler(spec: AutoscalerSpec, field: Field, { features }: Admission): void {
  if (!spec.targetRef) field.at('targetRef').required('name the workload to scale');
  const policy = spec.updatePolicy;
  const at = field.at('updatePolicy');
  policy.updateMode ||= 'Recreate';
  at.at('updateMode').oneOf(policy.updateMode, UPDATE_MODES);
  if (policy.updateMode === 'InPlace' && !features.has('InPlace')) {
    at.at('updateMode').forbidden('InPlace is alpha. Set featureGates: {InPlace: true} in the Scenario');
  }
  if ((policy.minReplicas ?? 1) < 1) at.at('minReplicas').invalid(policy.minReplicas, 'has to be positive');
  policy.evictionRequirements?.forEach(({ resources, changeRequirement }, index) => {
    checkResources(resources, at.at('evictionRequirements', index, 'resources'));
    at.at('evictionRequirements', index, 'changeRequirement').oneOf(changeRequirement, [
      'TargetHigherThanRequests',
      'TargetLowerThanRequests',
    ]);
  });
  spec.resourcePolicy?.containerPolicies?.forEach((container, index) =>
    checkPolicy(container, field.at('resourcePolicy', 'containerPolicies', index)),
  );
  flagNotSimulated(spec, field);
  flagNotSimulated(policy, at);
}

function checkPolicy(policy: ContainerPolicy, field: Field): void {
  if (!policy.containerName) field.at('containerName').required();
  field.at('mode').oneOf(policy.mode, ['Auto', 'Off']);
  field.at('controlledValues').oneOf(policy.controlledValues, ['RequestsAndLimits', 'RequestsOnly']);
  checkResources(policy.controlledResources, field.at('controlledResources'));
  if (policy.mode === 'Off' && policy.controlledValues) {
    field.at('controlledValues').forbidden('may not be set when mode is Off');
  }
  for (const [resource, min] of Object.entries(policy.minAllowed ?? {})) {
    const max = policy.maxAllowed?.[resource];
    if (max !== undefined && parseQuantity(max) < parseQuantity(min)) {
      field.at('maxAllowed').entry(resource).invalid(max, `max resource for ${resource} is lower than min`);
    }
  }
  flagNotSimulated(policy, field);
}

function checkResources(resources: string[] | undefined, field: Field): void {
  resources?.forEach((resource, index) => field.at(index).oneOf(resource, SCALED_RESOURCES));
}

function flagNotSimulated(holder: object, field: Field): void {
  for (const key of NOT_SIMULATED.filter((name) => name in holder)) {
    field.at(key).warn(`${key} is not simulated: the autoscaler's defaults apply.`, { code: 'not-simulated' });
  }
}
