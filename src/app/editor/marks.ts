import type { Diagnostic, SourceRange } from '../../scenario/model/source.ts';
import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import type { AppState } from '../store/store.ts';

export interface Fix {
  title: string;
  apply(text: string): string;
}

/** A squiggle in the editor and a row in the list below it. */
export interface Mark extends SourceRange {
  severity: 'error' | 'warning' | 'note';
  message: string;
  fixes: Fix[];
}

/** The parts of the store that marks come from. */
export type Marked = Pick<AppState, 'errors' | 'warnings'>;

export function marked({ errors, warnings }: AppState): Marked {
  return { errors, warnings };
}

/** Everything that is marked in `checkedText`. */
export function marksOf({ errors, warnings }: Marked): Mark[] {
  return [...errors.map((error) => markOf(error, 'error')), ...warnings.map((warning) => markOf(warning, 'warning'))];
}

function markOf(diagnostic: Diagnostic, severity: Mark['severity']): Mark {
  return { ...diagnostic, severity, message: describeDiagnostic(diagnostic), fixes: respelling(diagnostic) };
}

function respelling({ code, from, to, line }: Diagnostic): Fix[] {
  const [wrong, right] = [String(from?.at(-1)), String(to?.at(-1))];
  if (code !== 'field-misspelt' || !from || !to || !/^[\w-]+$/.test(wrong)) return [];
  const key = new RegExp(`(?<![\\w-])${wrong}(?=["']?\\s*:)`);
  const apply = (text: string): string =>
    text
      .split('\n')
      .map((content, index) => (index === line - 1 ? content.replace(key, right) : content))
      .join('\n');
  return [{ title: `Change to ${right}`, apply }];
}
