import type { Trace } from '../../trace/trace.ts';
import { summarize } from '../summary/summarize.ts';

/** One pod to tell the story of for each workload: the one that its summary is about, or else its first. */
export function featuredPods(trace: Trace): number[] {
  const first = new Map<string, number>();
  trace.pods.forEach(({ workload }, index) => first.set(workload, first.get(workload) ?? index));
  return [...first].map(([workload, index]) => trace.entries[summarize(trace, workload).entry ?? -1]?.pod ?? index);
}
