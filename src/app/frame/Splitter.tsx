import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { readStored, writeStored } from '../storage.ts';

interface Props {
  /** Names the stored size. */
  id: string;
  label: string;
  orientation: 'vertical' | 'horizontal';
  /** The percentage of the parent that lies before the splitter. */
  initial: number;
}

const MIN = 12;
const MAX = 88;
const STEPS: Record<string, number> = { ArrowLeft: -2, ArrowUp: -2, ArrowRight: 2, ArrowDown: 2, Home: -100, End: 100 };

/** Sets `--split` on its parent grid. The panes stay mounted whatever the layout, and nothing renders during a drag. */
export function Splitter({ id, label, orientation, initial }: Props): ReactNode {
  const key = `podscope.split.${id}`;
  const handle = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(() => Number(readStored('localStorage', key)) || initial);
  useLayoutEffect(() => handle.current?.parentElement?.style.setProperty('--split', `${size}%`), [size]);

  function resize(percent: number): void {
    const bounded = Math.min(MAX, Math.max(MIN, percent));
    setSize(bounded);
    writeStored('localStorage', key, bounded);
  }

  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId) || !currentTarget.parentElement) return;
    const { left, top, width, height } = currentTarget.parentElement.getBoundingClientRect();
    resize(100 * (orientation === 'vertical' ? (clientX - left) / width : (clientY - top) / height));
  }

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    resize(size + by);
  }

  return (
    <div
      ref={handle}
      className="splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={orientation}
      aria-valuemin={MIN}
      aria-valuemax={MAX}
      aria-valuenow={Math.round(size)}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onDoubleClick={() => resize(initial)}
      onKeyDown={step}
    />
  );
}
