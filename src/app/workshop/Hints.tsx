import type { ReactNode } from 'react';
import type { Grade } from '../../analysis/workshop/grade.ts';
import { applies, nextHint } from '../../analysis/workshop/hints.ts';
import type { Lesson } from '../../analysis/workshop/lesson.ts';
import { Button } from '../controls/Button.tsx';
import { Markdown } from './Markdown.tsx';
import { record, useProgress } from './session.ts';

export function Hints({ lesson, grade }: { lesson: Lesson; grade: Grade }): ReactNode {
  const shown = useProgress(lesson).hints;
  const next = nextHint(lesson.hints, shown, grade);
  const hints = shown.flatMap((index) => lesson.hints[index] ?? []);
  if (lesson.hints.length === 0) return null;
  return (
    <section className="lesson-hints" aria-label="Hints">
      <ol aria-live="polite">
        {hints.map((hint, index) => (
          <li key={index} data-applies={applies(hint, grade)}>
            <strong>
              Hint {index + 1}
              {!applies(hint, grade) && ' · no longer applies'}
            </strong>
            <Markdown text={hint.text} />
          </li>
        ))}
      </ol>
      {next === null ? (
        <p className="muted">There is no further hint for the text as it stands.</p>
      ) : (
        <Button onClick={() => record(lesson, { hints: [...shown, next] })}>
          {hints.length > 0 ? 'Another hint' : 'Give me a hint'}
        </Button>
      )}
    </section>
  );
}
