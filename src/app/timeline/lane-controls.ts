import type { Item } from '../../analysis/timeline/items.ts';
import type { LaneRow } from '../../analysis/timeline/rows.ts';
import type { Editing, TimelineProps } from './props.ts';
import type { Axis } from './use-axis.ts';

/** What the pointer and the keyboard both act on. */
export interface LaneControls extends Pick<TimelineProps, 'runs' | 'onPlayhead' | 'editing'> {
  rows: LaneRow[];
  axis: Axis;
  /** Pixels taken by the lanes' names. */
  gutter: number;
  /** Selects an item, or with null the lane's own pod or container. */
  pick(row: LaneRow, item: Item | null): void;
  toggle(row: LaneRow): void;
  onAnchor(seconds: number): void;
}

/** The ways to edit the text behind a row; none for the rows of another text. */
export function editsOf({ editing }: LaneControls, row: LaneRow | undefined): Partial<Editing> {
  return editing && editing.run === row?.run ? editing : {};
}
