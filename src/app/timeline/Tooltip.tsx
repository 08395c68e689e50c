import type { ReactNode } from 'react';
import { describeSpan, type Item } from '../../analysis/timeline/items.ts';
import type { Point } from './props.ts';

export interface Hover extends Point {
  item: Item;
  /** The sentence of its entry. */
  text: string | undefined;
  movable: boolean;
}

const WIDEST = 320;
const OFFSET = 14;

export function Tooltip({ x, y, item, text, movable }: Hover): ReactNode {
  const across = x + OFFSET + WIDEST < innerWidth ? { left: x + OFFSET } : { right: Math.max(innerWidth - x, 8) };
  const down = y < innerHeight * 0.7 ? { top: y + OFFSET } : { bottom: innerHeight - y + OFFSET };
  return (
    <div role="tooltip" className="timeline-tooltip" style={{ ...across, ...down, maxWidth: WIDEST }}>
      <b>{item.label}</b> <span className="muted">{describeSpan(item)}</span>
      {text && <p>{text}</p>}
      {movable && <p className="muted">Drag to move it in time.</p>}
    </div>
  );
}
