import type { Selection } from '../../analysis/selection.ts';
import type { SourceRange } from '../../scenario/model/source.ts';
import { sourcesOf } from './selection.ts';
import type { Slice } from './store.ts';

export interface Cursor {
  line: number;
  column: number;
}

/** What the user is looking at, shared by all panes. */
export interface FocusSlice {
  /** In seconds. */
  playhead: number;
  selection: Selection | null;
  /** The editor's cursor; null until the user places it. */
  cursor: Cursor | null;
  /** The ranges that the editor lights. It scrolls to the first. */
  lit: SourceRange[];
  /** A request to put the editor's cursor here and focus it. */
  destination: Cursor | null;
  setPlayhead(seconds: number): void;
  /** Also lights the YAML behind the selection. */
  select(selection: Selection | null): void;
  setCursor(cursor: Cursor | null): void;
  light(ranges: SourceRange[]): void;
  goTo(place: Cursor): void;
}

export const focusSlice: Slice<FocusSlice> = (set) => ({
  playhead: 0,
  selection: null,
  cursor: null,
  lit: [],
  destination: null,
  setPlayhead: (seconds) =>
    set(({ trace }) => ({ playhead: Math.max(0, Math.min(seconds, trace?.duration ?? seconds)) })),
  // The ranges of a stale trace would light the wrong lines.
  select: (selection) =>
    set(({ trace, text, tracedText }) => ({ selection, lit: text === tracedText ? sourcesOf(selection, trace) : [] })),
  setCursor: (cursor) => set({ cursor }),
  light: (lit) => set({ lit }),
  goTo: ({ line, column }) => set({ destination: { line, column }, phonePane: 'editor' }),
});
