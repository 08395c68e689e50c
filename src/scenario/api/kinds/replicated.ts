/** The kinds that keep pods running. Mirrors defaults.go and validation.go of pkg/apis/apps. */
import type { PodTemplate } from '../../model/pod.ts';
import type { LabelSelector } from '../../model/selector.ts';
import type {
  DaemonSetSpec,
  DeploymentSpec,
  ReplicaSetSpec,
  ReplicationControllerSpec,
  StatefulSetSpec,
} from '../../model/workloads.ts';
import type { Field } from '../field.ts';
import type { Admission } from '../kind.ts';
import { drop } from '../pod/gates.ts';
import { checkIntOrPercent, isZero } from './percentages.ts';
import { checkSelector, checkTemplateLabels } from './selectors.ts';

export function admitReplicaSet(spec: ReplicaSetSpec, field: Field): void {
  admitReplicas(spec, field);
  checkOwnership(spec, field, 'deployment');
  checkLongRunning(spec.template, field, 'ReplicaSet');
}

export function admitReplicationController(spec: ReplicationControllerSpec, field: Field): void {
  admitReplicas(spec, field);
  if (Object.keys(spec.selector).length === 0) spec.selector = { ...spec.template.metadata.labels };
  if (Object.keys(spec.selector).length === 0) field.at('selector').required();
  checkTemplateLabels({ matchLabels: spec.selector }, spec.template, field);
  checkLongRunning(spec.template, field, 'ReplicationController');
}

export function admitDeployment(spec: DeploymentSpec, field: Field): void {
  admitReplicaSet(spec, field);
  spec.progressDeadlineSeconds ??= 600;
  spec.revisionHistoryLimit ??= 10;
  const { strategy } = spec;
  const at = field.at('strategy', 'rollingUpdate');
  strategy.type ||= 'RollingUpdate';
  if (strategy.type === 'RollingUpdate') {
    const { maxSurge = '25%', maxUnavailable = '25%' } = { ...strategy.rollingUpdate };
    strategy.rollingUpdate = { maxSurge, maxUnavailable };
    checkIntOrPercent(maxUnavailable, at.at('maxUnavailable'));
    checkIntOrPercent(maxSurge, at.at('maxSurge'), false);
    if (isZero(maxSurge) && isZero(maxUnavailable)) {
      at.at('maxUnavailable').invalid(maxUnavailable, 'may not be 0 when `maxSurge` is 0');
    }
  } else if (strategy.rollingUpdate) at.forbidden("may not be specified when strategy `type` is 'Recreate'");
  field.at('strategy').pointingAt('type').oneOf(strategy.type, ['Recreate', 'RollingUpdate']);
  field.nonNegative(spec, 'revisionHistoryLimit', 'progressDeadlineSeconds');
  if (spec.progressDeadlineSeconds <= spec.minReadySeconds) {
    field.at('progressDeadlineSeconds').invalid(spec.progressDeadlineSeconds, 'must be greater than minReadySeconds');
  }
}

export function admitStatefulSet(spec: StatefulSetSpec, field: Field, { features }: Admission): void {
  spec.podManagementPolicy ||= 'OrderedReady';
  if (!['OrderedReady', 'Parallel'].includes(spec.podManagementPolicy)) {
    field.at('podManagementPolicy').invalid(spec.podManagementPolicy, "must be 'OrderedReady' or 'Parallel'");
  }
  const strategy = spec.updateStrategy;
  const { rollingUpdate } = strategy;
  const at = field.at('updateStrategy', 'rollingUpdate');
  strategy.type ||= 'RollingUpdate';
  if (strategy.type === 'RollingUpdate') {
    strategy.rollingUpdate ??= { partition: 0 };
    drop(strategy.rollingUpdate, 'maxUnavailable', 'MaxUnavailableStatefulSet', at, features);
    const { maxUnavailable } = strategy.rollingUpdate;
    at.nonNegative(strategy.rollingUpdate, 'partition');
    checkIntOrPercent(maxUnavailable, at.at('maxUnavailable'));
    if (isZero(maxUnavailable ?? 1)) at.at('maxUnavailable').invalid(maxUnavailable, 'cannot be 0');
  } else if (strategy.type !== 'OnDelete') {
    field.at('updateStrategy').invalid(strategy, "must be 'RollingUpdate' or 'OnDelete'");
  } else if (rollingUpdate) at.invalid(rollingUpdate, "only allowed for updateStrategy 'RollingUpdate'");
  admitReplicas(spec, field);
  field.at('ordinals').nonNegative(spec.ordinals ?? {}, 'start');
  checkOwnership(spec, field, 'statefulset');
  checkLongRunning(spec.template, field, 'StatefulSet');
}

export function claimedVolumes(spec: StatefulSetSpec): string[] {
  return (spec.volumeClaimTemplates ?? []).map(({ metadata }) => metadata?.name ?? '');
}

export function admitDaemonSet(spec: DaemonSetSpec, field: Field): void {
  checkOwnership(spec, field, 'daemonset');
  checkLongRunning(spec.template, field, 'DaemonSet');
  field.nonNegative(spec, 'minReadySeconds');
  const strategy = spec.updateStrategy;
  strategy.type ||= 'RollingUpdate';
  field.at('updateStrategy').pointingAt('type').oneOf(strategy.type, ['RollingUpdate', 'OnDelete']);
  if (strategy.type !== 'RollingUpdate') return;
  const { maxSurge = 0, maxUnavailable = 1 } = { ...strategy.rollingUpdate };
  strategy.rollingUpdate = { maxSurge, maxUnavailable };
  const at = field.at('updateStrategy', 'rollingUpdate');
  checkIntOrPercent(maxUnavailable, at.at('maxUnavailable'));
  checkIntOrPercent(maxSurge, at.at('maxSurge'));
  if (isZero(maxSurge) !== isZero(maxUnavailable)) return;
  if (isZero(maxSurge)) at.at('maxUnavailable').required('cannot be 0 when maxSurge is 0');
  else at.at('maxSurge').invalid(maxSurge, 'may not be set when maxUnavailable is non-zero');
}

function admitReplicas(spec: Pick<ReplicaSetSpec, 'replicas' | 'minReadySeconds'>, field: Field): void {
  spec.replicas ??= 1;
  field.nonNegative(spec, 'replicas', 'minReadySeconds');
}

function checkOwnership(spec: { selector?: LabelSelector; template: PodTemplate }, field: Field, noun: string): void {
  const { selector } = spec;
  if (!selector) {
    if (noun !== 'daemonset') field.at('selector').required();
  } else if (Object.keys({ ...selector.matchLabels, ...selector.matchExpressions }).length === 0) {
    field.at('selector').invalid(selector, `empty selector is invalid for ${noun}`);
  } else {
    const before = field.errorCount;
    checkSelector(selector, field.at('selector'));
    if (field.errorCount > before) return field.at('selector').invalid(selector, 'invalid label selector');
  }
  checkTemplateLabels(selector, spec.template, field);
}

function checkLongRunning({ spec }: PodTemplate, field: Field, kind: string): void {
  const at = field.at('template', 'spec');
  at.at('restartPolicy').oneOf(spec.restartPolicy, ['Always']);
  if (spec.activeDeadlineSeconds !== undefined) {
    at.at('activeDeadlineSeconds').forbidden(`activeDeadlineSeconds in ${kind} is not Supported`);
  }
}
