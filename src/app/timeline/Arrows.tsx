import { memo, type ReactNode, useMemo } from 'react';
import { causeAnchors, drawArrows } from '../../analysis/timeline/arrows.ts';
import type { LaneRow } from '../../analysis/timeline/rows.ts';
import type { Viewport } from '../../analysis/timeline/viewport.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { Trace } from '../../trace/trace.ts';
import { Shapes } from './Shapes.tsx';

interface Props {
  rows: LaneRow[];
  run: number;
  trace: Trace;
  entry: EntryId;
  viewport: Viewport;
}

/** What led to the selection. */
export const Arrows = memo(function Arrows({ rows, run, trace, entry, viewport }: Props): ReactNode {
  const anchors = useMemo(() => {
    const own = rows.filter((row) => row.run === run);
    return causeAnchors(trace, own, entry);
  }, [rows, run, trace, entry]);
  const height = rows.at(-1)?.bottom ?? 0;
  return (
    <Shapes className="timeline-arrows" shapes={drawArrows(anchors, viewport)} width={viewport.width} height={height} />
  );
});
