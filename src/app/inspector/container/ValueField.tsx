import { type ReactNode, use, useId, useState } from 'react';
import type { Key } from '../../../scenario/model/source.ts';
import type { Fact } from '../../../trace/process.ts';
import { Button } from '../../controls/Button.tsx';
import { Sentence } from '../Sentence.tsx';
import { BasisBadge } from './BasisBadge.tsx';
import { FormContext } from './form.ts';
import { RemoveButton } from './RemoveButton.tsx';
import { choicesOf, groupShape, type Shape } from './shape.ts';
import { readingsOf, showValue } from './typed-value.ts';

export interface FieldProps {
  keys: Key[];
  shape: Shape;
  /** As it is written in the Scenario document. */
  value: unknown;
  /** What the run took it to be. */
  fact?: Fact | undefined;
  required?: boolean;
  /** The user has just asked for this field. */
  added?: boolean;
}

export function ValueField({ keys, shape, value, fact, required = false, added = false }: FieldProps): ReactNode {
  const form = use(FormContext);
  const id = useId();
  const written = showValue(value);
  // What is typed, and why it was refused, give way when the YAML changes.
  const [draft, setDraft] = useState<{ over: string; text: string; error: string | null } | null>(null);
  if (draft && draft.over !== written) setDraft(null);
  const { text, error } = draft ?? { text: written, error: null };
  const choices = choicesOf(shape);
  const basis = keys.length > 1 ? undefined : value === undefined ? fact?.basis : 'user';
  const inherited = value === undefined ? fact?.value.replace(/^\[(.+)\]$/, '$1') : undefined;

  function commit(typed: string): void {
    if (typed === written) return setDraft(null);
    setDraft({
      over: written,
      text: typed,
      error: typed === '' ? form.remove(keys) : form.set(keys, readingsOf(typed)),
    });
  }

  const control = {
    id,
    className: 'field',
    value: text,
    autoFocus: added,
    disabled: form.readOnly,
    'aria-invalid': error !== null,
    'aria-describedby': `${id}-about`,
  };
  return (
    <div className="behaviour-field" data-basis={basis}>
      <label htmlFor={id}>{keys.at(-1)}</label>
      {choices ? (
        <select {...control} onChange={({ target }) => commit(target.value)}>
          <option value="">{inherited === undefined ? '' : `(${inherited})`}</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          placeholder={inherited}
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          onChange={({ target }) => setDraft({ over: written, text: target.value, error: null })}
          onBlur={() => commit(text.trim())}
          onKeyDown={({ key }) => (key === 'Enter' ? commit(text.trim()) : key === 'Escape' && setDraft(null))}
        />
      )}
      <span className="behaviour-origin">
        {basis && <BasisBadge basis={basis} />}
        {value !== undefined && !required && <RemoveButton keys={keys} />}
        {value !== undefined && groupShape(shape) && !form.readOnly && (
          <Button look="link" onClick={() => form.set(keys, [{ base: value }])}>
            vary
          </Button>
        )}
      </span>
      <p id={`${id}-about`} className="behaviour-about" role={error === null ? undefined : 'alert'}>
        <Sentence text={error ?? (basis !== 'user' && fact ? fact.text : shape.description) ?? ''} />
      </p>
    </div>
  );
}
