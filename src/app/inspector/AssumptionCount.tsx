import type { ReactNode } from 'react';
import { assumptionsOf } from '../../analysis/why/assumptions.ts';
import type { TabProps } from './tabs.ts';

export function AssumptionCount({ trace, pod }: TabProps): ReactNode {
  const { length } = assumptionsOf(trace.pods.slice(pod, pod + 1));
  if (length === 0) return null;
  return (
    <span
      className="inspector-badge"
      data-tone="warn"
      title="How many containers rest on assumptions about their programs"
    >
      {length}
      <span className="inspector-wide"> assumed</span>
    </span>
  );
}
