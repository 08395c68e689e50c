import type { ReactNode } from 'react';
import { useStore } from '../store/store.ts';
import type { TabProps } from './tabs.ts';

export function PodPicker({ trace, pod }: TabProps): ReactNode {
  const select = useStore((state) => state.select);
  if (trace.pods.length < 2) return null;
  return (
    <select
      className="field"
      aria-label="Pod"
      value={pod}
      onChange={({ target }) => select({ entry: null, pod: Number(target.value), container: null })}
    >
      {trace.pods.map(({ name }, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}
