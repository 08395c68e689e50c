import type { ReactNode } from 'react';
import type { Span } from '../../analysis/timeline/scale.ts';
import { clamp, type Viewport } from '../../analysis/timeline/viewport.ts';
import { formatSeconds } from '../../scenario/duration.ts';

interface Props {
  viewport: Viewport;
  at: number;
  range: Span | null;
}

/** Pixels from the middle of the range's label to its side, at most. */
const HALF_LABEL = 48;

/** The playhead and the measured range, over the lanes. Moving them redraws nothing else. */
export function Playhead({ viewport, at, range }: Props): ReactNode {
  const { width } = viewport;
  const [left = 0, right = 0] = range
    ? [range.from, range.to].map((time) => clamp(viewport.x(time), -2, width + 2))
    : [];
  return (
    <div className="timeline-overlay" style={{ width }}>
      {range && (
        <>
          <div className="timeline-range" style={{ left, width: right - left }} />
          <output
            aria-label="Measured range"
            style={{ left: clamp((left + right) / 2, HALF_LABEL, width - HALF_LABEL) }}
          >
            {formatSeconds(range.to - range.from)}
          </output>
        </>
      )}
      <div className="timeline-playhead" style={{ transform: `translateX(${viewport.x(at)}px)` }} />
    </div>
  );
}
