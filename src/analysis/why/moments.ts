import type { Entry } from '../../trace/entry.ts';
import { remembered } from '../../trace/queries.ts';
import type { RuleId } from '../../trace/rules.ts';
import type { Trace } from '../../trace/trace.ts';
import { times } from '../../trace/wording.ts';
import { gapBefore } from './gaps.ts';

export interface Moment {
  entry: Entry;
  /** How often the same thing happens again later without being listed. */
  repeats: number;
  /** Why a probe came to its verdict no sooner. */
  wait: string | null;
}

/** Steps that the entries around them already tell. They still appear in chains of causes. */
const MINOR = new Set<RuleId>([
  'submitted',
  'sandbox-ready',
  'start-wait',
  'hook-finished',
  'probe-result',
  'pod-stopping',
  'container-stopping',
  'port-closed',
]);

/** The container's exit tells these ends of its process just as well. */
const PLAIN_ENDS: unknown[] = ['finished', 'exit', 'trap', 'signal'];

/** A crash loop is clear after this many rounds. */
const ROUNDS = 3;
/** Seconds. */
const NOTABLE_WAIT = 2;

/** The story of one pod, with the actions and the controllers' decisions that bear on it. */
export function keyMoments(trace: Trace, pod: number): Moment[] {
  const moments: Moment[] = [];
  const seen = new Map<string, { rounds: number; last: Moment }>();
  for (const entry of entriesAbout(trace, pod)) {
    if (isMinor(entry)) continue;
    const kind = [
      entry.rule,
      entry.container,
      entry.source?.line,
      entry.text.replace(/[\d.]+ (s|min|h|d)\b|\d/g, ''),
    ].join('\n');
    const earlier = seen.get(kind);
    if (earlier && earlier.rounds >= ROUNDS) {
      earlier.last.repeats++;
      continue;
    }
    const moment = { entry, repeats: 0, wait: waitOf(trace, entry) };
    moments.push(moment);
    seen.set(kind, { rounds: (earlier?.rounds ?? 0) + 1, last: moment });
  }
  return moments;
}

/** The entries that belong to no pod, and lead to a pod's entry among `some`. */
function leadingTo(some: Entry[], entries: Entry[]): Set<Entry> {
  const leading = new Set<Entry>();
  for (const { pod, cause } of some) {
    if (pod === null) continue;
    for (let up = entries[cause ?? -1]; up?.pod === null && !leading.has(up); up = entries[up.cause ?? -1])
      leading.add(up);
  }
  return leading;
}

const leadingToAny = remembered((entries: Entry[]) => leadingTo(entries, entries));

/** The pod's own entries, and of those that belong to no pod, the ones that lead to it or come of it. */
function entriesAbout({ entries, actions, pods }: Trace, pod: number): Entry[] {
  const candidates = entries.filter((entry) => entry.pod === pod || entry.pod === null);
  const [toThis, toAny] = [leadingTo(candidates, entries), leadingToAny(entries)];
  const about = new Set(actions.flatMap((action) => (action.pods.includes(pod) && entries[action.entry]) || []));
  const isAlone = pods.every(({ workload }) => workload === pods[0]?.workload);
  const { createdAt = 0, removedAt = null } = pods[pod] ?? {};
  for (const entry of candidates) {
    if (entry.pod === pod || toThis.has(entry)) about.add(entry);
    if (entry.pod !== null || toAny.has(entry) || entry.rule === 'action') continue;
    const cause = entries[entry.cause ?? -1];
    const isDuringLife = entry.at >= createdAt && entry.at <= (removedAt ?? Infinity);
    const isOwn = cause && about.has(cause) && (isDuringLife || !toThis.has(cause));
    if (isOwn || (isAlone && isDuringLife && (!cause || cause.rule === 'submitted'))) about.add(entry);
  }
  return [...about].sort((a, b) => a.id - b.id);
}

function isMinor({ rule, data }: Entry): boolean {
  return MINOR.has(rule) || (rule === 'process-exited' && PLAIN_ENDS.includes(data?.why));
}

/** A probe's results are not moments, so its verdict tells of the wait for the first of them. */
function waitOf(trace: Trace, { rule, cause }: Entry): string | null {
  const result = rule === 'probe-verdict' ? trace.entries[cause ?? -1] : undefined;
  const gap = result?.rule === 'probe-result' ? gapBefore(trace, result) : null;
  return gap && gap.seconds >= NOTABLE_WAIT ? gap.reason : null;
}

/** A moment's sentence, with the wait before it and the repeats that it stands for. */
export function tell({ entry, repeats, wait }: Moment): string {
  const again = repeats > 0 && `(This happens ${times(repeats)} more.)`;
  return [entry.text, wait, again].filter(Boolean).join(' ');
}
