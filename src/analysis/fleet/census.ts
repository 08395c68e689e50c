import type { TracePod } from '../../trace/pod.ts';
import { existsAt, latestAt } from '../../trace/queries.ts';
import type { RevisionChange, TraceSidecarSet } from '../../trace/sidecar-set.ts';
import { hasCondition } from '../../trace/status.ts';
import type { Trace } from '../../trace/trace.ts';

export interface FleetPod {
  pod: TracePod;
  /** How it came by the sidecar revision that it has. */
  change: RevisionChange;
  state: 'ready' | 'not ready' | 'terminating';
}

/** A SidecarSet's pods at one time, oldest first. */
export function censusAt(trace: Trace, set: TraceSidecarSet, time: number): FleetPod[] {
  const latest = new Map(set.changes.filter(({ at }) => at <= time).map((change) => [change.pod, change]));
  return [...latest.values()].flatMap((change): FleetPod[] => {
    const pod = trace.pods[change.pod];
    const known = pod && existsAt(pod, time) && latestAt(pod.statuses, time);
    if (!known) return [];
    return [
      {
        pod,
        change,
        state: known.deletion ? 'terminating' : hasCondition(known.status, 'Ready') ? 'ready' : 'not ready',
      },
    ];
  });
}
