import type { ExpectationResult } from '../../analysis/expectations/expectations.ts';
import type { Severity } from '../../analysis/findings/finding.ts';
import type { SourceRange } from '../../scenario/model/source.ts';
import type { PlacedMargin } from './margins.ts';

export interface Place extends SourceRange {
  file: string;
}

/** A finding, an unmet expectation (id `expectation`), or what is wrong with the text (id `input`). */
export interface Remark extends Place {
  id: string;
  severity: Severity;
  message: string;
  assumption?: string | null;
  at?: number | null;
  workload?: string | null;
  container?: string | null;
}

/** What checking one file came to. */
export interface Report {
  file: string;
  findings: Remark[];
  expectations: (Omit<ExpectationResult, 'source' | 'entry'> & Place)[];
  margins: PlacedMargin[];
  /** Why the file is refused. */
  errors: Remark[];
  /** What is ignored or not simulated. */
  warnings: Remark[];
  /** Set when the file is refused only because nothing in it makes pods. */
  hasNoWorkload?: boolean;
}

export function emptyReport(file: string): Report {
  return { file, findings: [], expectations: [], margins: [], errors: [], warnings: [] };
}

export function refusedReport(file: string, message: string): Report {
  const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return { ...emptyReport(file), errors: [{ id: 'input', severity: 'error', ...place, message }] };
}
