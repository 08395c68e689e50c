import type { SourceRange } from '../../scenario/model/source.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { FindingId } from './ids.ts';

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** A problem that a run shows, once for each workload and container. It is plain JSON. */
export interface Finding {
  id: FindingId;
  /** `error` follows from the manifest and the user's own settings. What rests on an assumption is at most a `warning`. */
  severity: Severity;
  message: string;
  /** What Podscope had to assume, as a sentence; null when nothing. */
  assumption: string | null;
  /** Its first moment in the run; null for one that shows in the text alone. */
  at: number | null;
  entry: EntryId | null;
  /** An index into `Trace.pods`: the first pod that shows it. */
  pod: number | null;
  /** As `deployment/web`. */
  workload: string | null;
  container: string | null;
  source: SourceRange;
}

/** Tells a finding from the others of its run, and finds it again in the run of an edited text. */
export function keyOf({ id, workload, container, source }: Finding): string {
  return `${id} ${workload ?? source.line} ${container ?? ''}`;
}
