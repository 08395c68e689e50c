import { useEffect, useState } from 'react';
import type { Grade } from '../../analysis/workshop/grade.ts';
import type { Lesson } from '../../analysis/workshop/lesson.ts';
import { messageOf } from '../message-of.ts';
import { useStore } from '../store/store.ts';
import { grade } from './examiner.ts';
import { progressOf, record } from './session.ts';

/** Grading plays the text several times, so it waits for a pause in typing. */
const PAUSE_MS = 200;

interface Result {
  /** Of the last text that ran, or else of the start. */
  grade: Grade | null;
  /** Why the present text has no grade. */
  obstacle: string | null;
  text: string | null;
}

/** Grades the editor's text as it changes, and records a pass. */
export function useGrade(lesson: Lesson): Omit<Result, 'text'> & { pending: boolean } {
  const text = useStore((state) => state.text);
  const [result, setResult] = useState<Result>({ grade: null, obstacle: null, text: null });

  useEffect(() => {
    const abandon = new AbortController();
    const { signal } = abandon;
    async function examine(): Promise<void> {
      const graded = await grade(lesson, text, signal);
      const [error] = graded.errors;
      if (graded.passed && !progressOf(lesson).passed) record(lesson, { passed: true });
      if (!error) return setResult({ grade: graded, obstacle: null, text });
      const start = await grade(lesson, lesson.start, signal);
      const obstacle = `The text has an error on line ${error.line}, so it cannot be graded yet.`;
      setResult((before) => ({ grade: before.grade ?? start, obstacle, text }));
    }
    const fail = (error: unknown): void => {
      if (!signal.aborted)
        setResult((before) => ({ ...before, obstacle: `Grading failed: ${messageOf(error)}.`, text }));
    };
    const timer = setTimeout(() => examine().catch(fail), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      abandon.abort();
    };
  }, [lesson, text]);

  return { grade: result.grade, obstacle: result.obstacle, pending: result.text !== text };
}
