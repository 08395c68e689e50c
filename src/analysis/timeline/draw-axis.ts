import { caption, rounded, type Shape, uprights } from './shapes.ts';
import { TICK_GAP, ticksOf } from './ticks.ts';
import type { Viewport } from './viewport.ts';

export const AXIS_HEIGHT = 26;
const ZIGZAG = 3;

/** The folds that are in view and wide enough to see. */
function foldsIn(viewport: Viewport): { left: number; right: number }[] {
  return viewport.scale.stretches
    .filter(({ folded, from, to }) => folded && to > viewport.from && from < viewport.to)
    .map(({ from, to }) => ({ left: Math.max(viewport.x(from), 0), right: Math.min(viewport.x(to), viewport.width) }))
    .filter(({ left, right }) => right - left >= 2 * ZIGZAG);
}

/** A line at the height `y` that is crumpled from `left` to `right`. */
export function zigzag(left: number, right: number, y: number): string {
  const teeth = Math.floor((right - left) / (2 * ZIGZAG));
  const step = (right - left) / teeth / 4;
  return `M${rounded(left)} ${y}${`l${step.toFixed(2)} -2l${(2 * step).toFixed(2)} 4l${step.toFixed(2)} -2`.repeat(teeth)}`;
}

/** The time axis. Its line is crumpled where time is folded. */
export function drawAxis(viewport: Viewport): Shape[] {
  const ticks = ticksOf(viewport);
  const y = AXIS_HEIGHT - 3.5;
  const line = foldsIn(viewport).map(({ left, right }) => `H${rounded(left)}${zigzag(left, right, y)}`);
  return [
    { tag: 'path', d: `M0 ${y}${line.join('')}H${viewport.width}`, stroke: 'border-strong' },
    uprights(
      ticks.map(({ x }) => x),
      8,
      y,
      { stroke: 'border-strong', opacity: 0.6 },
    ),
    ...ticks.map(({ x, label }) => caption(label, x + TICK_GAP, 11, 'text-muted')),
  ];
}

/** What lies behind all lanes: the folds, the grid, and a guide under each of `actionTimes`. */
export function drawBackdrop(viewport: Viewport, height: number, actionTimes: readonly number[]): Shape[] {
  const folds = foldsIn(viewport).map(
    ({ left, right }) => `M${rounded(left)} 0H${rounded(right)}V${height}H${rounded(left)}z`,
  );
  const grid = ticksOf(viewport).map(({ x }) => x);
  const guides = new Set(
    actionTimes.map((at) => Math.floor(viewport.x(at))).filter((x) => x >= 0 && x < viewport.width),
  );
  return [
    { tag: 'path', d: folds.join(''), fill: 'surface-sunken' },
    uprights(grid, 0, height, { stroke: 'border', opacity: 0.55 }),
    uprights([...guides], 0, height, { stroke: 'accent', opacity: 0.35 }),
  ];
}
