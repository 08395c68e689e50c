import { useMemo } from 'react';
import type { Emphasis } from '../../analysis/timeline/draw-lane.ts';
import type { SourceRange } from '../../scenario/model/source.ts';
import { remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import type { TimelineProps } from '../timeline/props.ts';
import { useStore } from './store.ts';

export function covers(source: SourceRange | null | undefined, line: number | undefined): source is SourceRange {
  return source != null && line !== undefined && source.line <= line && line <= source.endLine;
}

/** Many entries share each. */
export const rangesOf = remembered(({ entries }: Trace) => [...new Set(entries.map(({ source }) => source))]);

/** For each run, which entries stand out. The cursor lights only those of the narrowest YAML around it. */
export function useEmphasis({
  runs,
  selection,
  editing,
}: Pick<TimelineProps, 'runs' | 'selection' | 'editing'>): Emphasis[] {
  const [line, cursorRun] = [editing?.cursorLine, editing?.run];
  const [entry, selectedRun] = [selection?.entry, selection?.run];
  return useMemo(
    () =>
      runs.map(({ trace }, run) => {
        const linesOf = (source: SourceRange | null | undefined): number =>
          run === cursorRun && covers(source, line) ? source.endLine - source.line : Infinity;
        const fewest = rangesOf(trace).reduce((least, source) => Math.min(least, linesOf(source)), Number.MAX_VALUE);
        return (id) => {
          if (run === selectedRun && id === entry) return 'selected';
          return linesOf(trace.entries[id]?.source) === fewest ? 'lit' : null;
        };
      }),
    [runs, line, cursorRun, entry, selectedRun],
  );
}

/** Whether the editor's cursor is on a line of this range. */
export function useUnderCursor(source: SourceRange | null): boolean {
  return useStore(({ cursor }) => covers(source, cursor?.line));
}
