import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import type { Diagnostic, Key } from '../../scenario/model/source.ts';
import { type Grade, graderFor } from './grade.ts';
import type { Lesson } from './lesson.ts';
import { readWorkshop, type WorkshopReading } from './read-workshop.ts';

/** Why a lesson cannot be given. `line` counts within the scenario that `keys` lead to. */
export interface LessonFault {
  keys: Key[];
  line?: number;
  message: string;
}

/** Everything that is wrong with a workshop file: its form, or else what playing its lessons shows. */
export function validateWorkshop(text: string): Diagnostic[] {
  const { workshop, errors, locate } = readWorkshop(text);
  if (!workshop) return errors;
  return workshop.lessons.flatMap((lesson, index) => placedFaultsOf(lesson, index, locate));
}

export function placedFaultsOf(lesson: Lesson, index: number, locate: WorkshopReading['locate']): Diagnostic[] {
  return faultsOf(lesson).map(({ keys, line, message }) => ({
    field: null,
    message: `Lesson ${lesson.id}: ${message}`,
    ...locate(['lessons', index, ...keys], line),
  }));
}

export function faultsOf(lesson: Lesson): LessonFault[] {
  const grade = graderFor(lesson);
  const start = grade(lesson.start);
  if (start.errors.length > 0) return refusals('start', start);
  if (start.goals.length === 0)
    return [{ keys: ['start'], message: 'The start has no goals. Give its Scenario an expect list.' }];

  const faults: LessonFault[] = [];
  if (start.passed) faults.push({ keys: ['start'], message: 'The start meets every goal, so nothing needs repair.' });
  lesson.hints.forEach(({ goal = 0 }, index) => {
    if (goal > start.goals.length)
      faults.push({
        keys: ['hints', index, 'goal'],
        message: `There is no goal ${goal}: the last is ${start.goals.length}.`,
      });
  });
  for (const key of ['solution', 'alternative'] as const) {
    const text = lesson[key];
    if (text !== undefined) faults.push(...shortcomings(key, grade(text)));
  }
  return faults;
}

function refusals(key: string, { errors }: Grade): LessonFault[] {
  return errors.map((error) => ({
    keys: [key],
    line: error.line,
    message: `The ${key} does not run: ${describeDiagnostic(error)}`,
  }));
}

function shortcomings(key: string, grade: Grade): LessonFault[] {
  const reasons = [
    ...grade.tampering.map(
      ({ lock, message }) =>
        `changes what is locked. ${message}${lock === 'expect' ? '' : ` To allow that, add ${lock} to unlock.`}`,
    ),
    ...grade.goals.filter(({ met }) => !met).map(({ name, message }) => `misses the goal "${name}". ${message}`),
  ];
  return [...refusals(key, grade), ...reasons.map((reason) => ({ keys: [key], message: `The ${key} ${reason}` }))];
}
