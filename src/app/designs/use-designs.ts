import { wrap } from 'comlink';
import { useEffect, useState } from 'react';
import type { compareDesigns, DesignComparison } from '../../analysis/designs/compare-designs.ts';
import type { TracePod } from '../../trace/pod.ts';
import { messageOf } from '../message-of.ts';

interface Result {
  /** That of an earlier choice, until the new one is ready. */
  comparison: DesignComparison | null;
  failure: string | null;
  isBusy: boolean;
}

/** Compares the designs in a worker of their own, which is ended as soon as the choice changes. */
export function useDesigns(text: string, pod: TracePod, helpers: string[]): Result {
  const [done, setDone] = useState<Omit<Result, 'isBusy'> & { helpers?: string[] }>({
    comparison: null,
    failure: null,
  });
  useEffect(() => {
    const worker = new Worker(new URL('./designs.worker.ts', import.meta.url), { type: 'module' });
    const fail = (failure: string): void => setDone({ helpers, comparison: null, failure });
    worker.onerror = (event) => {
      event.preventDefault();
      fail('its worker stopped');
    };
    wrap<typeof compareDesigns>(worker)(text, pod, helpers).then(
      (comparison) => setDone({ helpers, comparison, failure: null }),
      (error: unknown) => fail(messageOf(error)),
    );
    return () => worker.terminate();
  }, [text, pod, helpers]);
  return { comparison: done.comparison, failure: done.failure, isBusy: done.helpers !== helpers };
}
