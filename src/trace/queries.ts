import type { Entry, EntryId } from './entry.ts';
import type { ActivityChange, TraceContainer, TracePod, TraceRun } from './pod.ts';
import type { Trace } from './trace.ts';

/** Works a thing out once for each trace, or part of one. A finished trace does not change. */
export function remembered<Part extends object, Answer>(work: (part: Part) => Answer): (part: Part) => Answer {
  const answers = new WeakMap<Part, Answer>();
  return (part) => {
    if (!answers.has(part)) answers.set(part, work(part));
    return answers.get(part) as Answer;
  };
}

/** The last of a time-ordered list that had happened by `time`. */
export function latestAt<Change extends { at: number }>(changes: readonly Change[], time: number): Change | undefined {
  let low = 0;
  let high = changes.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((changes[middle] as Change).at <= time) low = middle + 1;
    else high = middle;
  }
  return changes[low - 1];
}

export function existsAt(pod: { createdAt: number; removedAt: number | null }, time: number): boolean {
  return pod.createdAt <= time && (pod.removedAt === null || time < pod.removedAt);
}

export function activityAt(container: TraceContainer, time: number): ActivityChange | undefined {
  return latestAt(container.activities, time);
}

export function runsOf(pod: TracePod, container: string): TraceRun[] {
  return pod.runs.filter((run) => run.container === container);
}

/** The entry, then its cause, then that one's cause, back to the first. */
export function causeChain(trace: Trace, id: EntryId): Entry[] {
  const chain: Entry[] = [];
  for (let entry = trace.entries[id]; entry; entry = trace.entries[entry.cause ?? -1]) chain.push(entry);
  return chain;
}
