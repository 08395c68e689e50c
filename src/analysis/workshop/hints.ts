import type { Grade } from './grade.ts';
import type { Hint } from './lesson.ts';

/** Whether what a hint speaks of is still wrong with the learner's text. */
export function applies({ finding, goal }: Hint, { findings, goals }: Grade): boolean {
  return (finding === undefined || findings.includes(finding)) && (goal === undefined || !goals[goal - 1]?.met);
}

/** The index of the first hint that applies and has not been shown; null when there is none. */
export function nextHint(hints: readonly Hint[], shown: readonly number[], grade: Grade): number | null {
  const index = hints.findIndex((hint, place) => !shown.includes(place) && applies(hint, grade));
  return index < 0 ? null : index;
}
