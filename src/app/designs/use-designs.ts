import { useEffect, useState } from 'react';
import type { compareDesigns, DesignComparison } from '../../analysis/designs/compare-designs.ts';
import type { TracePod } from '../../trace/pod.ts';
import { messageOf } from '../message-of.ts';
import { analystFor } from '../simulation/analyst.ts';

interface Result {
  /** That of an earlier choice, until the new one is ready. */
  comparison: DesignComparison | null;
  failure: string | null;
  isBusy: boolean;
}

const queue = analystFor<Parameters<typeof compareDesigns>, DesignComparison>('designs');

export function useDesigns(text: string, pod: TracePod, helpers: string[]): Result {
  const [done, setDone] = useState<Omit<Result, 'isBusy'> & { helpers?: string[] }>({
    comparison: null,
    failure: null,
  });
  useEffect(() => {
    const abandon = new AbortController();
    const { signal } = abandon;
    queue.ask([text, pod, helpers], signal).then(
      (comparison) => signal.aborted || setDone({ helpers, comparison, failure: null }),
      (error: unknown) => signal.aborted || setDone({ helpers, comparison: null, failure: messageOf(error) }),
    );
    return () => abandon.abort();
  }, [text, pod, helpers]);
  return { comparison: done.comparison, failure: done.failure, isBusy: done.helpers !== helpers };
}
