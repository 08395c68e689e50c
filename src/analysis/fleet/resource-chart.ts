import type { ScaledResource } from '../../scenario/fleet/autoscaler-spec.ts';
import { latestAt } from '../../trace/queries.ts';
import type { Shape } from '../timeline/shapes.ts';
import type { Viewport } from '../timeline/viewport.ts';
import { drawEndLabels } from './end-labels.ts';
import type { Style } from './key.ts';
import { formatRange, type Series } from './series.ts';
import { bandPath, fromZero, highestOf, linePath, plotOf } from './steps.ts';

export const CHART_HEIGHT = 84;
const TOP = 22;
const BOTTOM = CHART_HEIGHT - 3;
/** A limit further than this above everything else would flatten the chart, so it is drawn at the top. */
const LIMIT_REACH = 2.5;

export const SERIES_STYLES = {
  use: { fill: 'activity-running' },
  request: { stroke: 'text', strokeWidth: 1.5 },
  limit: { stroke: 'bad', strokeWidth: 1.25, strokeDasharray: '1.5 2.5' },
  target: { stroke: 'good', strokeWidth: 2, strokeDasharray: '5 4' },
  bounds: { fill: 'activity-ready', opacity: 0.3 },
} as const satisfies Record<keyof Series, Style>;

/** One resource of one container, with the values at the right edge of the view named. */
export function drawResourceChart(series: Series, resource: ScaledResource, viewport: Viewport): Shape[] {
  const rest = Math.max(1, ...[series.use, series.request, series.target].map(highestOf));
  const limit = highestOf(series.limit);
  const plot = plotOf(viewport, TOP, BOTTOM, Math.max(rest * 1.25, limit <= rest * LIMIT_REACH ? limit * 1.05 : 0));
  const labels = (['request', 'target', 'limit', 'use'] as const).flatMap((name) => {
    const range = latestAt(series[name], viewport.to)?.range;
    if (!range) return [];
    const y = plot.y(range[1]);
    const colour = name === 'use' ? 'activity-running-ink' : SERIES_STYLES[name].stroke;
    return {
      text: `${name} ${formatRange(resource, range)}`,
      y,
      colour,
      isBelow: name === 'use' && y < BOTTOM - 14,
    } as const;
  });
  return [
    { tag: 'path', d: bandPath(series.bounds, plot), ...SERIES_STYLES.bounds },
    { tag: 'path', d: bandPath(fromZero(series.use), plot), ...SERIES_STYLES.use, opacity: 0.55 },
    { tag: 'path', d: bandPath(series.use, plot), ...SERIES_STYLES.use, stroke: 'activity-running', strokeWidth: 1.5 },
    ...(['limit', 'request', 'target'] as const).map((name): Shape => ({
      tag: 'path',
      d: linePath(series[name], plot),
      ...SERIES_STYLES[name],
    })),
    ...drawEndLabels(labels, viewport.width, TOP),
  ];
}
