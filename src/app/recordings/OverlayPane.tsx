import type { ReactNode } from 'react';
import type { Overlay } from './overlay.ts';
import { PostMortemView } from './PostMortemView.tsx';
import { RecordingView } from './RecordingView.tsx';
import './recordings.css';

/** Takes the timeline's place while the store holds something real to compare with. */
export function OverlayPane({ overlay }: { overlay: Overlay }): ReactNode {
  return (
    <section aria-label="Timeline" className="timeline-pane">
      {overlay === 'post-mortem' ? <PostMortemView /> : <RecordingView recording={overlay} />}
    </section>
  );
}
