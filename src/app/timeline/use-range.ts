import { useState } from 'react';
import type { Span } from '../../analysis/timeline/scale.ts';

/** A measured range runs from an anchor to the playhead, so whatever moves the playhead also measures. */
export interface Range {
  span: Span | null;
  setAnchor(at: number | null): void;
  toggle(): void;
}

export function useRange(playhead: number): Range {
  const [anchor, setAnchor] = useState<number | null>(null);
  return {
    span: anchor === null ? null : { from: Math.min(anchor, playhead), to: Math.max(anchor, playhead) },
    setAnchor,
    toggle: () => setAnchor(anchor === null ? playhead : null),
  };
}
