import { memo, type ReactNode } from 'react';
import { drawBackdrop } from '../../analysis/timeline/draw-axis.ts';
import type { TimelineRun } from '../../analysis/timeline/rows.ts';
import type { Viewport } from '../../analysis/timeline/viewport.ts';
import { Shapes } from './Shapes.tsx';

interface Props {
  runs: readonly TimelineRun[];
  viewport: Viewport;
  height: number;
}

export const Backdrop = memo(function Backdrop({ runs, viewport, height }: Props): ReactNode {
  const actionTimes = runs.flatMap(({ trace }) => trace.actions.map(({ at }) => at));
  const shapes = drawBackdrop(viewport, height, actionTimes);
  return <Shapes className="timeline-backdrop" shapes={shapes} width={viewport.width} height={height} />;
});
