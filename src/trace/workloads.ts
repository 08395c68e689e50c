import type { SourceRange } from '../scenario/model/source.ts';
import type { EntryId } from './entry.ts';

export interface WorkloadCounts {
  at: number;
  desired: number;
  current: number;
  updated: number;
  ready: number;
  available: number;
}

/** A manifest that makes pods. Its pods name it in `TracePod.workload`. */
export interface TraceWorkload {
  /** As `deployment/web`. */
  reference: string;
  kind: string;
  name: string;
  source: SourceRange;
  counts: WorkloadCounts[];
  /** What its controller did or concluded: scaled, rolled out, completed, gave up. */
  marks: { at: number; label: string; tone: 'neutral' | 'good' | 'bad'; entry: EntryId }[];
}
