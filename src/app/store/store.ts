import { create } from 'zustand';
import type { Selection } from '../../analysis/selection.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { featuredPods } from '../../analysis/why/featured-pods.ts';
import { remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { type FocusSlice, focusSlice } from './focus.ts';
import { type FrameSlice, frameSlice } from './frame.ts';
import { type RunSlice, runSlice } from './run.ts';
import { type TextChange, type TextSlice, textSlice } from './text.ts';

export type AppState = TextSlice & RunSlice & FocusSlice & FrameSlice;

export const useStore = create<AppState>()((set, get) => ({
  ...textSlice(set, get),
  ...runSlice(set, get),
  ...focusSlice(set, get),
  ...frameSlice(set, get),
}));

export const summaryOf = remembered(summarize);

const featuredPod = remembered(
  (trace: Trace): number => trace.entries[summaryOf(trace).entry ?? -1]?.pod ?? featuredPods(trace)[0] ?? 0,
);

/** The subject of every pane and control: the selected pod, or else the one that the summary is about. */
export function focusedPod(trace: Trace, selection: Selection | null): number {
  const selected = selection?.pod ?? null;
  return selected !== null && selected < trace.pods.length ? selected : featuredPod(trace);
}

export function useFocusedPod(trace: Trace): number {
  return useStore(({ selection }) => focusedPod(trace, selection));
}

/** An edit by the paths of the trace, which hold only for the text that it was made from. */
export function editTraced(change: TextChange): void {
  void useStore.getState().edit((text) => {
    if (text !== useStore.getState().tracedText)
      throw new Error('This picture is of an earlier text. Mend the YAML first.');
    return change(text);
  });
}

/** For the heading, a draft, a download and the browser's tab. It begins with the workload that the summary is about. */
export function nameOfRun(trace: Trace | null): string {
  if (!trace || trace.title !== null) return trace?.title ?? 'Untitled';
  const played = trace.workloads.map(({ reference }) => reference);
  const subject = trace.pods[focusedPod(trace, null)]?.workload ?? played[0] ?? trace.workloadNames[0] ?? 'Untitled';
  const others = played.filter((reference) => reference !== subject);
  if (others.length === 0) return subject;
  return `${subject} and ${others.length === 1 ? others[0] : `${others.length} more`}`;
}
