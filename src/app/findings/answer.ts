import type { Finding } from '../../analysis/findings/finding.ts';
import { examine, type Examined, type Fix, fixesFor } from '../../analysis/fixes/fixes.ts';
import type { Request } from './follow-trace.ts';

/** The fixes of a text are asked for one by one, after its findings. */
let last: Examined | undefined;

export function answerFindings({ text, workload, fixesOf }: Request): Finding[] | Fix[] {
  if (last?.text !== text || last.options.workload !== workload) last = examine(text, { workload });
  if (fixesOf === undefined) return last.findings;
  const finding = last.findings[fixesOf];
  return finding ? fixesFor(last, finding) : [];
}
