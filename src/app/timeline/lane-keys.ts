import type { KeyboardEvent } from 'react';
import { type Item, itemsOf } from '../../analysis/timeline/items.ts';
import type { LaneRow } from '../../analysis/timeline/rows.ts';
import { roundTime } from '../../analysis/timeline/ticks.ts';
import { clamp } from '../../analysis/timeline/viewport.ts';
import type { EntryId } from '../../trace/entry.ts';
import { editsOf, type LaneControls } from './lane-controls.ts';

/** Where the keyboard is. */
export interface KeyboardPlace {
  row: LaneRow;
  /** The item that was last picked on it. */
  item: Item | null;
  selected: EntryId | null;
  playhead: number;
}

const PAGE = 12;

/** Handles a key on the lanes, and says whether it was one of theirs. */
export function handleLaneKey(
  event: KeyboardEvent<HTMLElement>,
  controls: LaneControls,
  place: KeyboardPlace,
): boolean {
  const { rows, axis, gutter } = controls;
  const { row, playhead } = place;
  const jumps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -PAGE,
    PageDown: PAGE,
    Home: -Infinity,
    End: Infinity,
  };
  const jump = jumps[event.key];
  const direction = event.key === 'ArrowRight' ? 1 : event.key === 'ArrowLeft' ? -1 : 0;

  if (jump) controls.pick(rows[clamp(rows.indexOf(row) + jump, 0, rows.length - 1)] ?? row, null);
  else if (direction && event.shiftKey) nudgeAction(controls, place, direction);
  else if (direction) stepItem(controls, place, direction);
  else if (event.key === 'Enter') {
    controls.pick(row, null);
    controls.toggle(row);
  } else if (/^(i|ContextMenu)$/i.test(event.key) || (event.key === 'F10' && event.shiftKey)) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const x = axis.viewport.x(playhead);
    const point = { x: left + gutter + x, y: top + row.bottom - event.currentTarget.scrollTop };
    editsOf(controls, row).inject?.(roundTime(axis.viewport, x), row.lane, point);
  } else return false;
  return true;
}

function stepItem({ pick, onPlayhead }: LaneControls, { row, item, playhead }: KeyboardPlace, direction: number): void {
  const items = itemsOf(row.lane);
  const onIt = item && item.from <= playhead && playhead <= item.to;
  const index = onIt ? items.findIndex(({ from, label }) => from === item.from && label === item.label) : -1;
  const nearest = (): Item | undefined =>
    direction > 0 ? items.find(({ to }) => to >= playhead) : items.findLast(({ from }) => from <= playhead);
  const next = index < 0 ? nearest() : items[index + direction];
  if (!next) return;
  pick(row, next);
  onPlayhead(next.from);
}

function nudgeAction(controls: LaneControls, { row, selected }: KeyboardPlace, seconds: number): void {
  const action = controls.runs[row.run]?.trace.actions.find(({ entry }) => entry === selected);
  if (action) editsOf(controls, row).grab?.(action)?.(Math.max(action.at + seconds, 0));
}
