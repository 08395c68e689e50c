import type { Field } from '../api/field.ts';
import type { Admission } from '../api/kind.ts';
import { checkIntOrPercent } from '../api/kinds/percentages.ts';
import { checkSelector } from '../api/kinds/selectors.ts';
import { fillPodDefaults } from '../api/pod/defaults.ts';
import { dropDisabledFields } from '../api/pod/gates.ts';
import { validatePodSpec } from '../api/pod/validate.ts';
import type { Container, PodSpec } from '../model/pod.ts';
import type { LabelSelector } from '../model/selector.ts';
import type { SidecarContainer, SidecarSetSpec } from './sidecar-set-spec.ts';

/** Mirrors OpenKruise's defaulting and validating webhooks for a SidecarSet. */
export function admitSidecarSet(spec: SidecarSetSpec, field: Field, admission: Admission): void {
  if (spec.selector) checkNarrowSelector(spec.selector, field.at('selector'));
  else field.at('selector').required('no selector defined for SidecarSet');
  checkSelector(spec.namespaceSelector ?? {}, field.at('namespaceSelector'));
  if (spec.containers.length + spec.initContainers.length === 0) {
    field.required('no initContainer or container defined for SidecarSet');
  }
  for (const list of ['containers', 'initContainers'] as const) {
    spec[list].forEach((container, index) => admitSidecar(container, list, field.at(list, index)));
  }
  spec.patchPodMetadata?.forEach(({ patchPolicy }, index) =>
    field.at('patchPodMetadata', index, 'patchPolicy').oneOf(patchPolicy, ['Retain', 'Overwrite', 'MergePatchJson']),
  );
  admitPin(spec, field.at('injectionStrategy', 'revision'));
  admitStrategy(spec, field);
  checkCanary(spec, field.at('updateStrategy', 'canary'), admission);
  checkAsPod(spec, field, admission);
}

/** The containers have to be valid in a pod, which brings an app and volumes of its own. */
function checkAsPod(
  { containers, initContainers, volumes = [] }: SidecarSetSpec,
  field: Field,
  admission: Admission,
): void {
  const app: Container = { name: 'app-of-the-pod', image: 'app', imagePullPolicy: 'Never' };
  const pod: PodSpec = {
    containers: [...containers, app],
    initContainers,
    volumes,
    restartPolicy: 'Always',
    terminationGracePeriodSeconds: 30,
  };
  const mounts = [...initContainers, ...containers].flatMap(({ volumeMounts = [] }) => volumeMounts);
  dropDisabledFields(pod, field, admission.features);
  fillPodDefaults(pod, admission.features);
  validatePodSpec(
    pod,
    field,
    admission,
    mounts.map(({ name }) => name),
  );
}

function checkNarrowSelector(selector: LabelSelector, field: Field): void {
  checkSelector(selector, field);
  if (Object.keys({ ...selector.matchLabels, ...selector.matchExpressions }).length === 0) {
    field.invalid(selector, 'empty selector is not valid for sidecarset.');
  }
}

function admitSidecar(container: SidecarContainer, list: string, field: Field): void {
  container.podInjectPolicy ||= list === 'containers' ? 'BeforeAppContainer' : 'AfterAppContainer';
  field.at('podInjectPolicy').oneOf(container.podInjectPolicy, ['BeforeAppContainer', 'AfterAppContainer']);
  field.at('shareVolumePolicy', 'type').oneOf(container.shareVolumePolicy?.type, ['enabled', 'disabled']);
  const strategy = container.upgradeStrategy;
  strategy.upgradeType ||= 'ColdUpgrade';
  field.at('upgradeStrategy', 'upgradeType').oneOf(strategy.upgradeType, ['ColdUpgrade', 'HotUpgrade']);
  if (strategy.upgradeType === 'HotUpgrade' && !strategy.hotUpgradeEmptyImage) {
    field.at('upgradeStrategy', 'hotUpgradeEmptyImage').required('a hot upgrade needs an image for the idle container');
  }
  if ('resourcesPolicy' in container) {
    field.at('resourcesPolicy').warn('resourcesPolicy is not simulated: resources applies.', { code: 'not-simulated' });
  }
}

function admitPin({ injectionStrategy }: SidecarSetSpec, field: Field): void {
  const revision = injectionStrategy?.revision;
  if (!revision) return;
  revision.policy ||= 'Always';
  field.at('policy').oneOf(revision.policy, ['Always', 'Partial']);
  if (!revision.customVersion && !revision.revisionName) {
    field.invalid(revision, 'revisionName and customVersion cannot be empty simultaneously');
  }
}

function admitStrategy({ updateStrategy: strategy, initContainers }: SidecarSetSpec, spec: Field): void {
  const field = spec.at('updateStrategy');
  strategy.type ||= 'RollingUpdate';
  strategy.partition ??= 0;
  strategy.maxUnavailable ??= 1;
  field.at('type').oneOf(strategy.type, ['RollingUpdate', 'NotUpdate']);
  if (strategy.type !== 'RollingUpdate') return;
  checkIntOrPercent(strategy.partition, field.at('partition'), false);
  checkIntOrPercent(strategy.maxUnavailable, field.at('maxUnavailable'), false);
  if (strategy.selector) {
    checkNarrowSelector(strategy.selector, field.at('selector'));
    if (strategy.partition !== 0) {
      field.pointingAt('partition').invalid(strategy.partition, 'Partition and Selector cannot be used together');
    }
  }
  const { weightPriority, orderPriority } = strategy.priorityStrategy ?? {};
  if (weightPriority?.length && orderPriority?.length) {
    field.at('priorityStrategy').required('only one of weightPriority and orderPriority can be used');
  }
  initContainers.forEach(({ name, restartPolicy }, index) => {
    if (restartPolicy !== 'Always') return;
    spec
      .at('initContainers', index, 'restartPolicy')
      .forbidden(`the native sidecar ${name} cannot be upgraded in place. Set updateStrategy.type to NotUpdate`);
  });
}

function checkCanary({ updateStrategy, injectionStrategy }: SidecarSetSpec, field: Field, admission: Admission): void {
  const { canary, type, partition, selector } = updateStrategy;
  if (!canary) return;
  if (!admission.proposals.includes('stable-canary')) {
    const message =
      'Forbidden: OpenKruise has not shipped this field. To try it, set proposals: [stable-canary] in the Scenario';
    return field.error(message, { code: 'proposal-required' });
  }
  field.nonNegative(canary, 'replicas');
  if (type !== 'RollingUpdate') field.forbidden('needs updateStrategy.type RollingUpdate');
  if (partition !== 0 || selector) field.forbidden('may not be used with partition or selector');
  if (injectionStrategy?.revision?.policy !== 'Always') {
    field.forbidden('needs a stable revision, pinned in injectionStrategy.revision with policy Always');
  }
}
