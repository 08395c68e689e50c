import { type ReactNode, Suspense } from 'react';
import type { Trace } from '../../trace/trace.ts';
import { Tabs } from '../controls/Tabs.tsx';
import { useFocusedPod } from '../store/focused-pod.ts';
import { useStore } from '../store/store.ts';
import { showTab, useCurrentTab } from './current-tab.ts';
import './inspector.css';
import { TABS } from './tabs.ts';
import { useExplainPicks } from './use-explain-picks.ts';

export function InspectorPane(): ReactNode {
  const trace = useStore((state) => state.trace);
  return (
    <section aria-label="Inspector" className="inspector">
      {trace && <InspectorTabs trace={trace} />}
    </section>
  );
}

function InspectorTabs({ trace }: { trace: Trace }): ReactNode {
  const current = useCurrentTab();
  const pod = useFocusedPod(trace);
  const shown = TABS.filter((tab) => tab.shownFor?.(trace) ?? true);
  const { id, Content, followsSelection } = shown.find((tab) => tab.id === current) ?? TABS[0];
  useExplainPicks(!followsSelection);
  const tabs = shown.map(({ id, label, Badge }) => ({
    id,
    label: (
      <>
        {label} {Badge && <Badge trace={trace} pod={pod} />}
      </>
    ),
  }));
  return (
    <Tabs label="Inspector" tabs={tabs} current={id} onChange={showTab}>
      <Suspense key={id} fallback={<p className="inspector-note">Loading…</p>}>
        <Content trace={trace} pod={pod} />
      </Suspense>
    </Tabs>
  );
}
