import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { readWorkshop } from '../../analysis/workshop/read-workshop.ts';
import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import { counted } from '../../trace/wording.ts';
import { Button } from '../controls/Button.tsx';
import { reporting } from '../reporting.ts';
import { useStore } from '../store/store.ts';
import { enterWorkshop } from './navigate.ts';
import './workshop.css';

const MOST_ERRORS = 50;

/** Stands in for the timeline while the editor holds a workshop file. */
export function AuthorPane(): ReactNode {
  const text = useDeferredValue(useStore((state) => state.text));
  const errors = useStore((state) => state.errors);
  const checked = useStore((state) => state.checkedText === state.text && state.crash === null);
  const goTo = useStore((state) => state.goTo);
  const { workshop } = useMemo(() => readWorkshop(text), [text]);
  const verdict =
    errors.length > 0 ? `${counted(errors.length, 'error')}:` : 'Every start fails, and every solution passes.';

  return (
    <section className="author-pane" aria-label="Workshop">
      <h2>{workshop ? `${workshop.title} · ${counted(workshop.lessons.length, 'lesson')}` : 'A workshop'}</h2>
      <p className="muted">Preview shows it as learners see it, and has the link and the file to send them.</p>
      <Button
        look="primary"
        disabled={!workshop}
        onClick={() => reporting(async () => void enterWorkshop(text, 'file'))}
      >
        Preview
      </Button>
      <p role="status">{checked ? verdict : 'Checking the lessons…'}</p>
      <ul>
        {errors.slice(0, MOST_ERRORS).map((error, index) => (
          <li key={index}>
            <Button look="link" onClick={() => goTo(error)}>
              Line {error.line}
            </Button>
            : {describeDiagnostic(error)}
          </li>
        ))}
      </ul>
    </section>
  );
}
