import type { Span, TimeScale } from './scale.ts';

/** The part of a scale that is on show, in pixels. */
export interface Viewport extends Span {
  scale: TimeScale;
  width: number;
  x(time: number): number;
  /** The time under a pixel, kept within the run. */
  time(x: number): number;
}

/** Pixels at each side, so that a mark at either end of the run is whole. */
export const INSET = 10;
/** Seconds on show at the deepest zoom. */
const CLOSEST = 0.25;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Shows `span`, or the whole run. */
export function viewportOf(scale: TimeScale, width: number, span: Span | null = null): Viewport {
  const shown = span && within(scale, scale.position(span.from), scale.position(span.to) - scale.position(span.from));
  const { from, to } = shown ?? { from: 0, to: scale.duration };
  const start = scale.position(from);
  const pixels = Math.max(width - 2 * INSET, 1) / (scale.position(to) - start);
  return {
    scale,
    width,
    from,
    to,
    x: (time) => INSET + (scale.position(time) - start) * pixels,
    time: (x) => clamp(scale.time(start + (x - INSET) / pixels), 0, scale.duration),
  };
}

/** The span after zooming in by `factor` about the pixel `x` and then panning by `pan` pixels. Null is the whole run. */
export function moved(viewport: Viewport, { factor = 1, x = 0, pan = 0 }: Move): Span | null {
  const { scale } = viewport;
  const start = scale.position(viewport.from);
  const before = scale.position(viewport.to) - start;
  const after = Math.max(before / factor, CLOSEST);
  const inner = viewport.width - 2 * INSET;
  return within(scale, start + ((x - INSET) / inner) * (before - after) + (pan / inner) * after, after);
}

export interface Move {
  factor?: number;
  x?: number;
  pan?: number;
}

function within(scale: TimeScale, start: number, size: number): Span | null {
  const length = Math.max(size, CLOSEST);
  if (length >= scale.length * 0.9999) return null;
  const first = clamp(start, 0, scale.length - length);
  return { from: scale.time(first), to: scale.time(first + length) };
}
