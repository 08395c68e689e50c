import type { Comparison } from '../../scenario/links/comparison.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Overlay } from '../recordings/overlay.ts';
import { carrySelection, sourcesOf } from './selection.ts';
import type { Slice } from './store.ts';

export interface RunSlice {
  /** The last run without errors. It stays while the text is broken. */
  trace: Trace | null;
  /** The text that `trace` and its source ranges belong to. */
  tracedText: string | null;
  /** The text that `errors` and `warnings` belong to. It differs from `text` while a run is under way. */
  checkedText: string | null;
  errors: Diagnostic[];
  warnings: Diagnostic[];
  /** Why the last run gave no trace at all. */
  crash: string | null;
  /** Known even when the text is refused, so that picking one workload can be the way out. */
  workloadNames: string[];
  /** Plays only this workload, as `deployment/web`. */
  workload: string | null;
  comparison: Comparison | null;
  /** Shown in place of a comparison. */
  overlay: Overlay | null;
  pickWorkload(workload: string | null): void;
  compare(comparison: Comparison | null): void;
  showOverlay(overlay: Overlay | null): void;
  ran(text: string, trace: Trace): void;
  /** For a workshop file, which has errors but no run. */
  validated(text: string, errors: Diagnostic[]): void;
  crashed(text: string, reason: string): void;
}

export const runSlice: Slice<RunSlice> = (set) => ({
  trace: null,
  tracedText: null,
  checkedText: null,
  errors: [],
  warnings: [],
  crash: null,
  workloadNames: [],
  workload: null,
  comparison: null,
  overlay: null,
  pickWorkload: (workload) => set({ workload, selection: null, lit: [] }),
  compare: (comparison) => set({ comparison, overlay: null }),
  showOverlay: (overlay) => set({ overlay, comparison: null }),
  ran: (text, trace) =>
    set((state) => {
      const { errors, warnings } = trace;
      const workloadNames = trace.workloadNames.length > 0 ? trace.workloadNames : state.workloadNames;
      const checked = { checkedText: text, errors, warnings, workloadNames, crash: null };
      if (errors.length > 0) return { ...checked, lit: [] };
      const selection = state.selection && carrySelection(state.selection, state.trace ?? trace, trace);
      const playhead = Math.min(state.playhead, trace.duration);
      return { ...checked, trace, tracedText: text, selection, lit: sourcesOf(selection, trace), playhead };
    }),
  validated: (text, errors) =>
    set({
      checkedText: text,
      errors,
      warnings: [],
      crash: null,
      trace: null,
      tracedText: null,
      selection: null,
      lit: [],
    }),
  crashed: (text, crash) => set({ checkedText: text, errors: [], warnings: [], crash }),
});
