import type { TracePod } from '../../trace/pod.ts';

export interface Assumption {
  /** An index into `Trace.pods`: the first pod that rests on it. */
  pod: number;
  container: string;
  text: string;
}

/** What the run took for granted about its programs. The replicas of a workload share theirs. */
export function assumptionsOf(pods: readonly TracePod[]): Assumption[] {
  const found = new Map<string, Assumption>();
  pods.forEach(({ workload, containers }, pod) => {
    for (const { name, facts } of containers) {
      for (const { basis, text } of facts) {
        const key = [workload, name, text].join('\n');
        if (basis === 'assumed' && !found.has(key)) found.set(key, { pod, container: name, text });
      }
    }
  });
  return [...found.values()];
}
