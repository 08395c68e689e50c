import type { Entry, EntryId } from '../../trace/entry.ts';
import { causeChain } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { itemsOf } from './items.ts';
import { type LaneRow, nameY } from './rows.ts';
import { glyphs, rounded, type Shape } from './shapes.ts';
import type { Viewport } from './viewport.ts';

/** Where an entry is on the timeline. */
export interface Anchor {
  at: number;
  y: number;
}

/** Causes further back than this would only tangle the picture; Why lists them all. */
const MOST_ARROWS = 4;

/** The row that shows an entry, or failing that the row of its container or pod. */
export function rowOfEntry(
  rows: readonly LaneRow[],
  entry: Pick<Entry, 'pod' | 'container'> & { id: EntryId | null },
): LaneRow | undefined {
  const near = rows.filter(({ lane }) => lane.pod === undefined || lane.pod === entry.pod);
  const own = near.filter(({ lane }) => lane.container === entry.container);
  const shows = ({ lane }: LaneRow): boolean =>
    entry.id !== null && lane.id !== 'moments' && itemsOf(lane).some((item) => item.entry === entry.id);
  return (
    near.find((row) => row.lane.id === 'actions' && shows(row)) ??
    own.find(shows) ??
    own[0] ??
    near.find(shows) ??
    near.find(({ lane }) => lane.pod === entry.pod)
  );
}

/** The places of an entry's nearest causes and then of the entry. `rows` are those of `trace` alone. */
export function causeAnchors(trace: Trace, rows: readonly LaneRow[], id: EntryId): Anchor[] {
  const anchors: Anchor[] = [];
  for (const entry of causeChain(trace, id).slice(0, 4 * MOST_ARROWS)) {
    const row = rowOfEntry(rows, entry);
    if (!row) continue;
    const anchor = { at: entry.at, y: row.top + nameY(row.lane) };
    if (anchors[0]?.y !== anchor.y || anchors[0].at - anchor.at > 0.5) anchors.unshift(anchor);
    if (anchors.length > MOST_ARROWS) break;
  }
  return anchors;
}

/** An arrow from each anchor to the next. Those further back are fainter. */
export function drawArrows(anchors: readonly Anchor[], viewport: Viewport): Shape[] {
  return anchors.slice(1).flatMap((end, index): Shape[] => {
    const start = anchors[index] as Anchor;
    const [x1, x2] = [rounded(viewport.x(start.at)), rounded(viewport.x(end.at))];
    if (start.y === end.y && x2 - x1 < 12) return [];
    const opacity = 1 - 0.17 * (anchors.length - 2 - index);
    // It arrives from above or below, and so keeps clear of the labels inside bars.
    const side = start.y > end.y ? 1 : -1;
    const [y1, y2] = [start.y + (start.y === end.y ? -8 : -8 * side), end.y + 9 * side];
    const bend = start.y === end.y ? -16 : (side * Math.max(Math.abs(y2 - y1), 16)) / 2;
    const curve = `M${x1} ${y1}C${x1} ${start.y === end.y ? y1 + bend : y1 - bend} ${x2} ${y2 + bend} ${x2} ${y2 + 3 * side}`;
    return [
      { tag: 'path', d: curve, stroke: 'accent', strokeWidth: 1.4, opacity },
      { tag: 'path', d: `M${x2} ${y2}l-3.5 ${6 * side}h7z`, fill: 'accent', opacity },
      { ...glyphs('dot', 'accent', [x1], y1), opacity },
    ];
  });
}
