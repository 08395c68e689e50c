import { type RefObject, useEffect, useEffectEvent } from 'react';
import type { Axis } from './use-axis.ts';

const PIXELS_A_LINE = 16;

/** The wheel zooms at the pointer with Ctrl (which is also how a pinch arrives) or over the ruler, and pans sideways. */
export function useWheel(element: RefObject<HTMLElement | null>, axis: Axis, gutter: number): void {
  const onWheel = useEffectEvent((event: WheelEvent, left: number) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.shiftKey || Math.abs(across) > Math.abs(down)) axis.move({ pan: across || down });
    else if (event.ctrlKey || event.metaKey || (event.target as Element).closest('.timeline-head')) {
      const factor = 2 ** (-Math.sign(down) * Math.min(Math.abs(down) / 70, 0.5));
      axis.move({ factor, x: Math.max(event.clientX - left - gutter, 0) });
    } else return;
    event.preventDefault();
  });

  useEffect(() => {
    const target = element.current;
    const listener = (event: WheelEvent): void => onWheel(event, target?.getBoundingClientRect().left ?? 0);
    // React's own wheel listener is passive, and could not stop the browser from zooming the page.
    target?.addEventListener('wheel', listener, { passive: false });
    return () => target?.removeEventListener('wheel', listener);
  }, [element]);
}
