import type { Entry } from '../../trace/entry.ts';
import type { RuleId } from '../../trace/rules/index.ts';
import type { Trace } from '../../trace/trace.ts';

export interface Moment {
  entry: Entry;
  /** How often the same thing happens again later without being listed. */
  repeats: number;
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

/** The story of one pod, with what happened around it: actions and the controllers' decisions. */
export function keyMoments(trace: Trace, pod: number): Moment[] {
  const moments: Moment[] = [];
  const seen = new Map<string, { rounds: number; last: Moment }>();
  for (const entry of trace.entries) {
    if ((entry.pod !== null && entry.pod !== pod && entry.rule !== 'action') || isMinor(entry)) continue;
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
    const moment = { entry, repeats: 0 };
    moments.push(moment);
    seen.set(kind, { rounds: (earlier?.rounds ?? 0) + 1, last: moment });
  }
  return moments;
}

function isMinor({ rule, data }: Entry): boolean {
  return MINOR.has(rule) || (rule === 'process-exited' && PLAIN_ENDS.includes(data?.why));
}

/** A moment's sentence, with the repeats that it stands for. */
export function tell({ entry, repeats }: Moment): string {
  if (repeats === 0) return entry.text;
  return `${entry.text} (The like happens ${repeats === 1 ? 'once' : `${repeats} times`} more.)`;
}
