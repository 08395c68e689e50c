import type { EntryId } from '../entry.ts';
import type { TracePod } from '../pod.ts';
import type { PodEvent } from '../recording.ts';
import { age } from './time.ts';

/** Identical events, merged as the event recorder does. `at` and `entry` are those of the latest. */
export interface MergedEvent extends PodEvent {
  firstAt: number;
  count: number;
  entry: EntryId;
}

/** A pod's events up to `time`, the most recently seen last. */
export function eventsAt(pod: TracePod, time: number): MergedEvent[] {
  const merged = new Map<string, MergedEvent>();
  for (const event of pod.events) {
    if (event.at > time) break;
    const key = [event.type, event.reason, event.container, event.message].join('\n');
    const earlier = merged.get(key);
    merged.delete(key);
    merged.set(key, { ...event, firstAt: earlier?.firstAt ?? event.at, count: (earlier?.count ?? 0) + 1 });
  }
  return [...merged.values()];
}

/** The LAST SEEN column: `5s`, or `5s (x3 over 40s)`. */
export function lastSeen({ at, firstAt, count }: MergedEvent, time: number): string {
  return count === 1 ? age(time - at) : `${age(time - at)} (x${count} over ${age(time - firstAt)})`;
}
