import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { Button } from '../controls/Button.tsx';
import { useStore } from '../store/store.ts';
import { marked, marksOf } from './marks.ts';

const MOST_ROWS = 100;

/** Keeps a mark in sight when its line is not. */
export function MarkList(): ReactNode {
  const marks = marksOf(useStore(useShallow(marked)));
  const empty = useStore((state) => !/\S/.test(state.text));
  const fixable = useStore((state) => !state.readOnly && state.text === state.checkedText);
  if (marks.length === 0 || empty) return null;

  const { goTo, edit } = useStore.getState();
  const counts = [...new Set(marks.map(({ severity }) => severity))].map((severity) => {
    const { length } = marks.filter((mark) => mark.severity === severity);
    return `${length} ${severity}${length > 1 ? 's' : ''}`;
  });
  return (
    <details className="marks" data-severity={marks[0]?.severity}>
      <summary>
        <strong>{counts.join(', ')}</strong> <span className="muted">{marks[0]?.message}</span>
      </summary>
      <ul>
        {marks.slice(0, MOST_ROWS).map((mark, index) => (
          <li key={index} data-severity={mark.severity}>
            <Button look="link" onClick={() => goTo(mark)}>
              Line {mark.line}
            </Button>{' '}
            {mark.message}{' '}
            {mark.fixes.map(({ title, apply }) => (
              <Button key={title} disabled={!fixable} onClick={() => edit(apply)}>
                {title}
              </Button>
            ))}
          </li>
        ))}
        {marks.length > MOST_ROWS && <li className="muted">… and {marks.length - MOST_ROWS} more</li>}
      </ul>
    </details>
  );
}
