import type { Colour } from '../timeline/palette.ts';
import { caption, type Shape } from '../timeline/shapes.ts';
import { textWidth } from '../timeline/text.ts';
import { INSET } from '../timeline/viewport.ts';

export interface EndLabel {
  text: string;
  /** The height of the line that it names. */
  y: number;
  colour: Colour;
  /** Stands under its line. */
  isBelow?: boolean;
}

const LINE = 12;
const GAP = 8;

/** Labels at a chart's right edge, each beside its line. Those that would collide stand side by side. */
export function drawEndLabels(labels: readonly EndLabel[], width: number, top: number): Shape[] {
  const placed: { left: number; y: number }[] = [];
  return labels.flatMap(({ text, y: line, colour, isBelow }): Shape[] => {
    const y = isBelow || line - 7 < top ? line + 8 : line - 7;
    const neighbours = placed.filter((other) => Math.abs(other.y - y) < LINE);
    const left = Math.min(width - INSET + GAP, ...neighbours.map((other) => other.left)) - GAP - textWidth(text);
    if (left < INSET) return [];
    placed.push({ left, y });
    return [{ ...caption(text, left, y, colour), stroke: 'surface', strokeWidth: 3, paintOrder: 'stroke' }];
  });
}
