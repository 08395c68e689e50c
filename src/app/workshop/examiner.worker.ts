import { graderFor } from '../../analysis/workshop/grade.ts';
import { validateWorkshop } from '../../analysis/workshop/validate.ts';
import { answerRequests } from '../simulation/answer-requests.ts';
import type { Request } from './examiner.ts';

/** Every keystroke of a repair is graded against the same start. */
let last: { key: string; grade: ReturnType<typeof graderFor> } | undefined;

answerRequests((request: Request) => {
  if ('workshop' in request) return validateWorkshop(request.workshop);
  const key = JSON.stringify(request.exercise);
  if (last?.key !== key) last = { key, grade: graderFor(request.exercise) };
  return last.grade(request.text);
});
