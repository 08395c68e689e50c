import type { HookType, ProbeType } from '../../scenario/model/pod.ts';
import type { SourcePath, SourceRange } from '../../scenario/model/source.ts';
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
  /** What its fixes need to know. */
  detail: Detail;
}

export interface Detail {
  /** The other container that it is about. */
  other?: string;
  probe?: ProbeType;
  hook?: HookType;
  /** Where a field stands, and where it belongs. */
  move?: { from: SourcePath; to: SourcePath };
}

/** What a detector reports. `severity` is the harm that the run shows; an assumption caps it at a warning. */
export interface Sighting {
  severity: Severity;
  message: string;
  entry: EntryId | null;
  assumption?: string | undefined;
  /** Default: the container's YAML, or that of the webhook which injected it. */
  source?: SourceRange | null | undefined;
  detail?: Detail;
}

/** Negative when `first` is the worse. */
export function bySeverity(first: Pick<Finding, 'severity'>, second: Pick<Finding, 'severity'>): number {
  return SEVERITIES.indexOf(first.severity) - SEVERITIES.indexOf(second.severity);
}

/** Tells a finding from the others of its run, whichever pod shows it. */
export function keyOf({ id, workload, container, source }: Finding): string {
  return `${id} ${workload ?? source.line} ${container ?? ''}`;
}
