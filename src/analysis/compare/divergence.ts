import { formatSeconds } from '../../scenario/duration.ts';
import type { RecordedPod, Take } from '../../trace/recording.ts';

/** The first thing that several runs do not all do alike. */
export interface Divergence {
  at: number;
  /** What each run does instead, such as `app exits with 1 at 5 s`. */
  versions: string[];
}

/** A run, simulated or recorded. Nothing after the shortest `duration` is compared. */
export type Comparable = Take & { duration?: number };

interface Happening {
  at: number;
  text: string;
}

/** The happenings of one container, pod or Job, in order. */
interface Story {
  subject: string;
  happenings: Happening[];
}

/** Seconds by which the same thing may differ between runs and still count as the same. */
const TOLERANCE = 0.5;
/** A difference in `kubectl get` gives way to a start or an exit that differs within this many seconds, which says more. */
const ROW_HANDICAP = 2;
const ABSENT = 'this does not happen';

/** Null when the runs agree. Pods are matched by their order of creation, since generated names differ. */
export function firstDivergence(takes: readonly Comparable[]): Divergence | null {
  const end = Math.min(...takes.map(({ duration = Infinity }) => duration));
  const numbered = takes.some(({ pods }) => pods.length > 1);
  const told = takes.map((take) => storiesOf(take, numbered));
  let first: Divergence | null = null;
  let rank = Infinity;
  for (const [key, { subject }] of new Map(told.flatMap((stories) => [...stories]))) {
    const lists = told.map((stories) => stories.get(key)?.happenings ?? []);
    const handicap = key.endsWith(':rows') ? ROW_HANDICAP : 0;
    const longest = Math.max(...lists.map((list) => list.length));
    for (let index = 0; index < longest; index++) {
      const steps = lists.map((list) => list[index]);
      const times = steps.map((step) => step?.at ?? Infinity);
      const at = Math.min(...times);
      if (at >= end - TOLERANCE || at + handicap >= rank) break;
      if (Math.max(...times) - at <= TOLERANCE && steps.every((step) => step?.text === steps[0]?.text)) continue;
      const versions = steps.map((step) => (step ? `${subject} ${step.text} at ${formatSeconds(step.at)}` : ABSENT));
      first = { at, versions };
      rank = at + handicap;
    }
  }
  return first;
}

/** One sentence that names each run, grouping those that agree. */
export function describeDivergence({ versions }: Divergence, labels: readonly string[]): string {
  const distinct = [...new Set(versions)].sort((a, b) => Number(a === ABSENT) - Number(b === ABSENT));
  return distinct
    .map((version) => `${version} (${labels.filter((_, index) => versions[index] === version).join(', ')})`)
    .join('; ');
}

function storiesOf({ pods, jobs }: Take, numbered: boolean): Map<string, Story> {
  const stories = new Map<string, Story>();
  const add = (key: string, subject: string, at: number | null, text: string): void => {
    if (at === null) return;
    const story = stories.get(key) ?? { subject, happenings: [] };
    stories.set(key, story);
    story.happenings.push({ at, text });
  };
  pods.forEach((pod, index) => {
    const name = numbered ? `pod ${index + 1}` : 'the pod';
    add(`${index}`, name, pod.createdAt, 'is created');
    add(`${index}`, name, pod.removedAt, 'is removed');
    for (const { container, startedAt, signalledAt, finishedAt, exitCode } of pod.runs) {
      const key = `${index}/${container}`;
      const subject = numbered ? `${container} in ${name}` : container;
      add(key, subject, startedAt, stories.has(key) ? 'restarts' : 'starts');
      add(key, subject, signalledAt, 'is signalled');
      add(key, subject, finishedAt, `exits with ${exitCode}`);
    }
    for (const { at, text } of lastingRows(pod)) add(`${index}:rows`, name, at, text);
  });
  for (const [index, { at, outcome }] of jobs.entries()) {
    add(`job:${index}`, 'the Job', at, outcome === 'Complete' ? 'completes' : 'fails');
  }
  return stories;
}

/** What `kubectl get` shows, without the rows that only flicker past. */
function lastingRows({ rows }: RecordedPod): Happening[] {
  const changed = (row: Happening, index: number, all: Happening[]): boolean => row.text !== all[index - 1]?.text;
  return rows
    .map(({ at, status, ready }) => ({ at, text: `shows ${status} ${ready}` }))
    .filter(changed)
    .filter(({ at }, index, all) => (all[index + 1]?.at ?? Infinity) - at > 2 * TOLERANCE)
    .filter(changed);
}
