import type { Trace } from '../../trace/trace.ts';
import { describeSpan, itemsOf } from './items.ts';
import type { Lane } from './lane.ts';
import { type LaneOptions, lanesOf } from './lanes.ts';

/** Past this many, a lane's items are counted and not listed. */
const MOST_ITEMS = 200;

export function describeLane(lane: Lane): string[] {
  const items = itemsOf(lane);
  const { note } = lane.content();
  return [
    ...(note ? [note] : []),
    ...items.slice(0, MOST_ITEMS).map((item) => `${item.label}, ${describeSpan(item)}`),
    ...(items.length > MOST_ITEMS ? [`and ${items.length - MOST_ITEMS} more`] : []),
  ];
}

export function titleOf({ name, tag }: Lane): string {
  return tag ? `${name} (${tag})` : name;
}

/** The timeline in words: each lane, and under it what happens there. */
export function describeTimeline(trace: Trace, options?: LaneOptions): string {
  return lanesOf(trace, options)
    .flatMap((lane) => {
      const indent = '  '.repeat(lane.depth);
      return [indent + titleOf(lane), ...describeLane(lane).map((line) => `${indent}  - ${line}`)];
    })
    .join('\n');
}
