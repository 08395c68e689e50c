import { allContainers, kindOf } from '../../../scenario/model/containers.ts';
import type { Container, PodSpec, RestartPolicy, RestartRule } from '../../../scenario/model/pod.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';
import type { Features } from '../../../scenario/versions.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Deletion, Pod } from '../../api/pod.ts';
import { type Ending, type Instance, newestOf, type Observed, type Snapshot } from '../runtime.ts';

/** A pod as one sync sees it. The API's may have moved on. */
export interface SyncedPod {
  readonly pod: Pod;
  readonly spec: PodSpec;
  readonly deletion: Deletion | null;
  readonly features: Features;
}

export function policyOf(spec: PodSpec, container: Container): RestartPolicy {
  return container.restartPolicy ?? spec.restartPolicy;
}

function matchingRule({ restartPolicyRules }: Container, exitCode: number): RestartRule | undefined {
  return restartPolicyRules?.find(
    ({ exitCodes }) => exitCodes.values.includes(exitCode) === (exitCodes.operator === 'In'),
  );
}

/** Mirrors `ContainerShouldRestart` in pkg/api/v1/pod/util.go. */
export function restartsAfter(spec: PodSpec, container: Container, exitCode: number): boolean {
  const policy = policyOf(spec, container);
  return (
    policy === 'Always' || (policy === 'OnFailure' && exitCode !== 0) || matchingRule(container, exitCode) !== undefined
  );
}

/** Mirrors `ShouldContainerBeRestarted` in container/helpers.go. */
export function isDueToStart(
  { spec, deletion, features }: SyncedPod,
  container: Container,
  newest: Observed | undefined,
): boolean {
  if (deletion) return false;
  if (!newest) return true;
  if (!newest.ending) return false;
  // Without the gate the kubelet reads the pod's policy here, even for a sidecar.
  const asRead = features.has('ContainerRestartRules')
    ? container
    : { ...container, restartPolicy: spec.restartPolicy };
  return restartsAfter(spec, asRead, newest.ending.exitCode);
}

/** The entry that says why an exited container runs again, made once for each exit. */
export function explainRestart(
  { pod, spec }: SyncedPod,
  container: Container,
  instance: Instance,
  ending: Ending,
): EntryId {
  if (instance.restartEntry !== undefined) return instance.restartEntry;
  const { name } = container;
  const explain = (rule: 'restart' | 'sidecar-restart', why: string, path: SourcePath | null): EntryId =>
    (instance.restartEntry = pod.record({
      rule,
      text: `${name} is to restart: ${why}.`,
      cause: ending.entry,
      container: name,
      path,
    }));
  if (kindOf(spec, name) === 'sidecar') {
    const why = "a sidecar always does, whatever its exit code and the pod's restartPolicy";
    return explain('sidecar-restart', why, pod.pathOf(name, 'restartPolicy'));
  }
  if (matchingRule(container, ending.exitCode)) {
    const why = `exit code ${ending.exitCode} matches one of its restartPolicyRules`;
    return explain('restart', why, pod.pathOf(name, 'restartPolicyRules'));
  }
  const policy = policyOf(spec, container);
  const why = `restartPolicy is ${policy}, which restarts after ${policy === 'Always' ? 'any exit' : 'a failure'}`;
  return explain(
    'restart',
    why,
    container.restartPolicy ? pod.pathOf(name, 'restartPolicy') : pod.specPath('restartPolicy'),
  );
}

export const RESTARTING_ALL = 'AllContainersRestarting';
const NONE: readonly Container[] = [];

const hasRules = ({ restartPolicyRules }: Container): boolean => restartPolicyRules !== undefined;

/** The containers whose exit asks for a restart of all. Mirrors `ShouldAllContainersRestart` in container/helpers.go. */
export function restartAllTriggers({ spec, features, deletion }: SyncedPod, snapshot: Snapshot): readonly Container[] {
  const containers = allContainers(spec);
  if (deletion || !containers.some(hasRules) || !features.has('RestartAllContainersOnContainerExits')) return NONE;
  return containers.filter((container) => {
    const ending = newestOf(snapshot, container.name)?.ending;
    return ending && matchingRule(container, ending.exitCode)?.action === 'RestartAllContainers';
  });
}
