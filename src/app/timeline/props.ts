import type { Selection } from '../../analysis/selection.ts';
import type { Lane } from '../../analysis/timeline/lane.ts';
import type { TimelineRun } from '../../analysis/timeline/rows.ts';
import type { TraceAction } from '../../trace/trace.ts';

export interface Point {
  x: number;
  y: number;
}

/** A selection in one of the runs on show. */
export interface RunSelection extends Selection {
  run: number;
}

export interface TimelineProps {
  /** Keep its identity between renders: the lanes are rebuilt when it changes. */
  runs: readonly TimelineRun[];
  playhead: number;
  selection: RunSelection | null;
  editing?: Editing | undefined;
  onPlayhead(seconds: number): void;
  onSelect(selection: RunSelection | null): void;
}

/** Ties one of the runs to the text in the editor. */
export interface Editing {
  run: number;
  cursorLine: number | undefined;
  /** Asks for the menu of failures at a point of the window. */
  inject?(at: number, lane: Lane, point: Point): void;
  /** Begins moving an action, and returns what to call with each new time; null if it cannot be moved now. */
  grab?(action: TraceAction): ((at: number) => void) | null;
}
