import { type ReactNode, useMemo } from 'react';
import { useStore } from '../store/store.ts';
import { TimelineView } from './TimelineView.tsx';
import { useEditing } from './use-editing.tsx';

export function TimelinePane(): ReactNode {
  const trace = useStore((state) => state.trace);
  const opened = useStore((state) => state.opened);
  const playhead = useStore((state) => state.playhead);
  const selection = useStore((state) => state.selection);
  const setPlayhead = useStore((state) => state.setPlayhead);
  const select = useStore((state) => state.select);
  const runs = useMemo(() => (trace ? [{ trace }] : null), [trace]);
  const [editing, menu] = useEditing(0);

  return (
    <section aria-label="Timeline" className="timeline-pane">
      {runs && (
        <TimelineView
          key={opened}
          runs={runs}
          playhead={playhead}
          selection={selection && { ...selection, run: 0 }}
          editing={editing}
          onPlayhead={setPlayhead}
          onSelect={(picked) => select(picked && { entry: picked.entry, pod: picked.pod, container: picked.container })}
        />
      )}
      {menu}
    </section>
  );
}
