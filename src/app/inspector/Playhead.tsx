import type { ReactNode } from 'react';
import { formatSeconds } from '../../scenario/duration.ts';
import { useStore } from '../store/store.ts';

/** Reminds the reader that a view is of one instant. */
export function Playhead(): ReactNode {
  const time = useStore(({ playhead }) => formatSeconds(playhead));
  return <span className="inspector-playhead muted">at {time}</span>;
}
