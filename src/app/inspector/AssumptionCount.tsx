import type { ReactNode } from 'react';
import { assumptionsOf } from '../../analysis/why/assumptions.ts';
import type { TabProps } from './tabs.ts';

export function AssumptionCount({ trace, pod }: TabProps): ReactNode {
  const { length } = assumptionsOf(trace.pods.slice(pod, pod + 1));
  if (length === 0) return null;
  return (
    <span className="inspector-badge" data-tone="warn" title="This run rests on assumptions about the programs">
      {length} assumed
    </span>
  );
}
