import { type ReactNode, useMemo } from 'react';
import { useStore } from '../store/store.ts';
import { TimelineView } from './TimelineView.tsx';
import { usePageLink } from './use-page-link.ts';

export function TimelinePane(): ReactNode {
  const trace = useStore((state) => state.trace);
  const opened = useStore((state) => state.opened);
  const runs = useMemo(() => (trace ? [{ trace }] : null), [trace]);
  const [link, menu] = usePageLink(0);
  return (
    <section aria-label="Timeline" className="timeline-pane">
      {runs && <TimelineView key={opened} runs={runs} {...link} />}
      {menu}
    </section>
  );
}
