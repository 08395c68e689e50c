import type { Trace } from '../trace/trace.ts';

/** For a draft, a download and the browser's tab. */
export function nameOfRun(trace: Trace | null): string {
  return trace?.title ?? trace?.workloadNames[0] ?? 'Untitled';
}
