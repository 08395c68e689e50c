import { examine, type Examined, fixesFor } from '../../analysis/fixes/fixes.ts';
import { answerRequests } from '../simulation/answer-requests.ts';
import type { Request } from './follow-trace.ts';

/** The fixes of a text are asked for one by one, after its findings. */
let last: Examined | undefined;

answerRequests(({ text, workload, fixesOf }: Request) => {
  if (last?.text !== text || last.options.workload !== workload) last = examine(text, { workload });
  if (fixesOf === undefined) return last.findings;
  const finding = last.findings[fixesOf];
  return finding ? fixesFor(last, finding) : [];
});
