import { useEffect } from 'react';
import type { ExpectationResult } from '../../analysis/expectations/expectations.ts';
import { messageOf } from '../message-of.ts';
import { useStore } from '../store/store.ts';
import { stepsOf } from '../trials/study.ts';
import { useJudged } from './judged.ts';

async function judge(text: string, workload: string | undefined, signal: AbortSignal): Promise<void> {
  const results: ExpectationResult[] = [];
  for await (const result of stepsOf({ kind: 'expectations', text, workload }, signal)) results.push(result);
  useJudged.setState({ text, results });
}

/** Keeps `useJudged` in step with the run on show. */
export function useJudging(): void {
  const text = useStore((state) => state.tracedText);
  const workload = useStore((state) => state.workload ?? undefined);
  useEffect(() => {
    if (text === null) return;
    const controller = new AbortController();
    judge(text, workload, controller.signal).catch((error: unknown) => {
      if (controller.signal.aborted) return;
      useStore.getState().notify({ tone: 'error', text: `The expectations could not be judged: ${messageOf(error)}` });
    });
    return () => controller.abort();
  }, [text, workload]);
  useEffect(() => () => useJudged.setState({ text: null, results: [] }), []);
}
