import { type Amounts, amountsOf } from '../../scenario/fleet/autoscaler-spec.ts';
import { findContainer } from '../../scenario/model/containers.ts';
import type { TracePod } from '../../trace/pod.ts';

/** What a container of a workload's newest pod requests when the run ends. */
export function lastRequests(pods: readonly TracePod[], workload: string, container: string): Required<Amounts> {
  const pod = pods.findLast((other) => other.workload === workload);
  const spec = pod?.specChanges.at(-1)?.spec ?? pod?.spec;
  return { cpu: 0, memory: 0, ...amountsOf(spec && findContainer(spec, container)?.resources?.requests) };
}
