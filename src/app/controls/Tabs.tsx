import { type ReactNode, useId } from 'react';
import { stepFocus } from './step-focus.ts';

interface Props<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  current: Id;
  onChange(id: Id): void;
  /** The content of the current tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, current, onChange, children }: Props<Id>): ReactNode {
  const prefix = useId();
  return (
    <div className="tabs">
      <div
        role="tablist"
        aria-label={label}
        onKeyDown={(event) => stepFocus(event, '[role=tab]', ['ArrowLeft', 'ArrowRight'])?.click()}
      >
        {tabs.map(({ id, label }) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={prefix + id}
            aria-selected={id === current}
            aria-controls={prefix}
            tabIndex={id === current ? 0 : -1}
            onClick={() => onChange(id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div role="tabpanel" id={prefix} aria-labelledby={prefix + current} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}
