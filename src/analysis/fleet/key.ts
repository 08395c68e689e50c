import { caption, type Shape } from '../timeline/shapes.ts';
import { textWidth } from '../timeline/text.ts';
import { INSET } from '../timeline/viewport.ts';

export type Style = Pick<Shape, 'fill' | 'stroke' | 'strokeWidth' | 'strokeDasharray' | 'opacity'>;

const SAMPLE = 14;

/** A row of named samples, as many as fit. */
export function drawKey(styles: Readonly<Record<string, Style>>, y: number, width: number): Shape[] {
  let x = INSET;
  return Object.entries(styles).flatMap(([name, style]): Shape[] => {
    const left = x;
    x += SAMPLE + 4 + Math.ceil(textWidth(name)) + 6;
    if (x - 6 > width) return [];
    const d = style.fill ? `M${left} ${y - 4}h${SAMPLE}v8h-${SAMPLE}z` : `M${left} ${y}h${SAMPLE}`;
    return [{ tag: 'path', d, ...style }, caption(name, left + SAMPLE + 4, y, 'text-muted')];
  });
}
