import type { ReactNode } from 'react';
import type { Lesson } from '../../analysis/workshop/lesson.ts';
import { Button } from '../controls/Button.tsx';
import { Markdown } from './Markdown.tsx';
import { go } from './navigate.ts';
import { record, useProgress, useSession } from './session.ts';

/** The manifest is plain text here: the editor's squiggles would give the answer away. */
export function PredictStep({ lesson }: { lesson: Lesson }): ReactNode {
  const { answers } = useProgress(lesson);
  const present = useSession(({ place }) => place.present);
  const { predictions } = lesson;
  const answered = predictions.every((_, index) => typeof answers[index] === 'number');
  const choose = (question: number, choice: number): void =>
    record(lesson, {
      answers: predictions.map((_, index) => (index === question ? choice : (answers[index] ?? null))),
    });

  return (
    <>
      <Markdown text={lesson.story} />
      <pre className="lesson-manifest" role="region" aria-label="Manifest" tabIndex={0}>
        {lesson.start}
      </pre>
      <h3>What do you expect?</h3>
      {predictions.map(({ question, choices }, index) => (
        <fieldset key={index} className="lesson-question">
          <legend>
            <Markdown inline text={question} />
          </legend>
          {choices.map((choice, place) => (
            <label key={place}>
              <input
                type="radio"
                name={`prediction-${index}`}
                checked={answers[index] === place}
                onChange={() => choose(index, place)}
              />
              <Markdown inline text={choice} />
            </label>
          ))}
        </fieldset>
      ))}
      <div className="lesson-actions">
        <Button look="primary" disabled={!answered && !present} onClick={() => go({ step: 'watch' })}>
          See what happens
        </Button>
        {!answered && !present && <span className="muted">Answer first. A wrong guess costs nothing.</span>}
      </div>
    </>
  );
}
