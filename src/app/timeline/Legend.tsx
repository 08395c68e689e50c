import { memo, type ReactNode } from 'react';
import { legendOf, SWATCH } from '../../analysis/timeline/legend.ts';
import type { TimelineRun } from '../../analysis/timeline/rows.ts';
import { Shapes } from './Shapes.tsx';

interface Props {
  runs: readonly TimelineRun[];
  folded: boolean;
}

export const Legend = memo(function Legend({ runs, folded }: Props): ReactNode {
  return (
    <ul className="timeline-legend" aria-label="Legend" tabIndex={0}>
      {legendOf(
        runs.map(({ trace }) => trace),
        folded,
      ).map(({ name, meaning, shapes }) => (
        <li key={name}>
          <Shapes shapes={shapes} {...SWATCH} />
          {name} <span className="muted">{meaning}</span>
        </li>
      ))}
    </ul>
  );
});
