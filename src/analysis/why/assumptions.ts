import type { TraceContainer, TracePod } from '../../trace/pod.ts';

export interface Assumption {
  /** An index into the pods given: the first that rests on it. */
  pod: number;
  container: string;
  text: string;
}

/** The behaviours that shape every run. The other defaults matter only to traffic, memory limits and autoscalers. */
const TIMINGS = ['startup', 'runsFor', 'shutdown'];

/** What the run took for granted, one item a container. The replicas of a workload share theirs. */
export function assumptionsOf(pods: readonly TracePod[]): Assumption[] {
  const found = new Map<string, Assumption>();
  pods.forEach(({ workload, containers }, pod) => {
    for (const container of containers) {
      const text = assumedOf(container);
      const key = [workload, container.name, text].join('\n');
      if (text !== '' && !found.has(key)) found.set(key, { pod, container: container.name, text });
    }
  });
  return [...found.values()];
}

/** Empty when nothing of weight is assumed. */
export function assumedOf({ facts }: TraceContainer): string {
  const assumed = facts.filter(({ basis }) => basis === 'assumed');
  const sentences = assumed.filter(({ key }) => key === 'program' || key === 'needs').map(({ text }) => text);
  const timings = assumed.filter(({ key }) => TIMINGS.includes(key)).map(({ key, value }) => `${key}: ${value}`);
  return [...sentences, ...(timings.length > 0 ? [`It is played with ${timings.join(', ')}.`] : [])].join(' ');
}
