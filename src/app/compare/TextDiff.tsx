import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import './text-diff.css';

/** Texts further apart than this many lines take too long to align, and nobody would read the result. */
const MOST_EDITS = 1000;

/** The lines that differ between two texts, with a little context. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const hunks = useMemo(() => {
    const options = { context: 2, maxEditLength: MOST_EDITS, stripTrailingCr: true };
    return structuredPatch('', '', `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, '', '', options)?.hunks;
  }, [before, after]);
  if (!hunks) return <p className="muted">The texts differ in more than {MOST_EDITS} lines.</p>;
  if (hunks.length === 0) return <p className="muted">The texts are the same. Edit the YAML to see what changes.</p>;
  return (
    <pre className="text-diff">
      {hunks.map(({ newStart, lines }) => (
        <span key={newStart}>
          <span className="muted">line {newStart}</span>
          {lines.map((line, index) => {
            const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
            return <Line key={index}>{`${line.charAt(0)} ${line.slice(1)}`}</Line>;
          })}
        </span>
      ))}
    </pre>
  );
}
