import { memo, type ReactNode } from 'react';
import { legendOf, SWATCH } from '../../analysis/timeline/legend.ts';
import type { TimelineRun } from '../../analysis/timeline/rows.ts';
import { Shapes } from './Shapes.tsx';

export const Legend = memo(function Legend({ runs }: { runs: readonly TimelineRun[] }): ReactNode {
  return (
    <ul className="timeline-legend" aria-label="Legend" tabIndex={0}>
      {legendOf(runs.map(({ trace }) => trace)).map(({ name, meaning, shapes }) => (
        <li key={name}>
          <Shapes shapes={shapes} {...SWATCH} />
          {name} <span className="muted">{meaning}</span>
        </li>
      ))}
    </ul>
  );
});
