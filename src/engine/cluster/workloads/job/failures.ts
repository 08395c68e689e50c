/** How a Job reads a failed pod. Mirrors pod_failure_policy.go and backoff_utils.go of pkg/controller/job. */
import { kindOf } from '../../../../scenario/model/containers.ts';
import type { JobSpec, PodFailureRule } from '../../../../scenario/model/workloads.ts';
import type { Features } from '../../../../scenario/versions.ts';
import { conditionOf } from '../../../../trace/status.ts';
import type { Pod } from '../../pod.ts';

export interface RuleMatch {
  action: PodFailureRule['action'];
  index: number;
  /** What matched, such as `work exited 42`. */
  what: string;
}

/** A run of failures that the next pod has to wait out. */
export interface BackOff {
  failures: number;
  /** When the last of them ended, in the API's whole seconds. */
  since: number;
}

export function backOffSeconds({ failures }: BackOff): number {
  return Math.min(600, 10 * 2 ** (failures - 1));
}

export function matchFailurePolicy({ podFailurePolicy }: JobSpec, pod: Pod): RuleMatch | null {
  for (const [index, rule] of (podFailurePolicy?.rules ?? []).entries()) {
    const what = matchOf(rule, pod);
    if (what) return { action: rule.action, index, what };
  }
  return null;
}

function matchOf({ onExitCodes, onPodConditions }: PodFailureRule, { status }: Pod): string | null {
  if (!onExitCodes) {
    const condition = onPodConditions?.find((pattern) => conditionOf(status, pattern.type)?.status === pattern.status);
    return condition ? `its condition ${condition.type} is ${condition.status}` : null;
  }
  const { containerName, operator, values } = onExitCodes;
  for (const { name, state } of [...status.containerStatuses, ...status.initContainerStatuses]) {
    const code = state.terminated?.exitCode;
    if (code && name === (containerName ?? name) && values.includes(code) === (operator === 'In'))
      return `${name} exited ${code}`;
  }
  return null;
}

/** The second that a pod's end is dated to. One whose apps never all ended is dated to when it last turned unready. */
export function finishTimeOf({ status, spec, deletion, createdAt }: Pod, features: Features): number {
  const sidecars = status.initContainerStatuses.filter(({ name }) => kindOf(spec, name) === 'sidecar');
  const containers = [...status.containerStatuses, ...(features.has('jobBackOffAwaitsSidecars') ? sidecars : [])];
  const ends = containers.flatMap(({ state }) => state.terminated?.finishedAt ?? []);
  if (ends.length > 0 && ends.length === containers.length) return Math.floor(Math.max(...ends));
  const ready = conditionOf(status, 'Ready');
  return Math.floor(ready?.status === 'False' ? ready.lastTransitionTime : (deletion?.at ?? createdAt) / 1000);
}
