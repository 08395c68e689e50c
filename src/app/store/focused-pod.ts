import { useMemo } from 'react';
import { featuredPods } from '../../analysis/why/featured-pods.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import type { Trace } from '../../trace/trace.ts';
import { useStore } from './store.ts';

/** The pod that the graph and the inspector show: the selected one, or else the one that the summary is about. */
export function useFocusedPod(trace: Trace): number {
  const selected = useStore(({ selection }) => selection?.pod ?? null);
  const featured = useMemo(
    () => trace.entries[summarize(trace).entry ?? -1]?.pod ?? featuredPods(trace)[0] ?? 0,
    [trace],
  );
  return selected !== null && selected < trace.pods.length ? selected : featured;
}
