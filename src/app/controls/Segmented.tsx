import { type ReactNode, useId } from 'react';

interface Props<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string; title?: string }[];
  value: Value | null;
  disabled?: boolean;
  onChange(value: Value): void;
}

/** A row of radio buttons that looks like a switch. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  disabled,
  onChange,
}: Props<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option.value} title={option.title}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
