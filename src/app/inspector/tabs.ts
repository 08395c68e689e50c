import { type ComponentType, lazy } from 'react';
import type { Trace } from '../../trace/trace.ts';
import { FindingCount } from '../findings/FindingCount.tsx';
import { useStore } from '../store/store.ts';
import { AssumptionCount } from './AssumptionCount.tsx';
import { WhyTab } from './why/WhyTab.tsx';

export interface TabProps {
  trace: Trace;
  /** The index of the pod in focus. The trace has no such pod only when it has none at all. */
  pod: number;
}

interface InspectorTab {
  id: string;
  label: string;
  Content: ComponentType<TabProps>;
  /** Follows the label. */
  Badge?: ComponentType<TabProps>;
  /** Whether it shows the selected container itself, so that a pick in another pane need not open Why. */
  followsSelection?: true;
  /** Default: always. */
  shownFor?(trace: Trace): boolean;
}

/** The inspector's tabs, in order. Each but the first loads when it is opened. */
export const TABS: readonly [InspectorTab, ...InspectorTab[]] = [
  { id: 'why', label: 'Why', Content: WhyTab },
  {
    id: 'findings',
    label: 'Findings',
    Content: lazy(async () => ({ default: (await import('../findings/FindingsTab.tsx')).FindingsTab })),
    Badge: FindingCount,
  },
  {
    id: 'kubectl',
    label: 'kubectl',
    followsSelection: true,
    Content: lazy(async () => ({ default: (await import('./kubectl/KubectlTab.tsx')).KubectlTab })),
  },
  {
    id: 'logs',
    label: 'Logs',
    followsSelection: true,
    Content: lazy(async () => ({ default: (await import('./logs/LogsTab.tsx')).LogsTab })),
  },
  {
    id: 'container',
    label: 'Container',
    followsSelection: true,
    Content: lazy(async () => ({ default: (await import('./container/ContainerTab.tsx')).ContainerTab })),
    Badge: AssumptionCount,
  },
  {
    id: 'stress',
    label: 'Stress',
    Content: lazy(async () => ({ default: (await import('../trials/StressTab.tsx')).StressTab })),
    // Its trials rewrite the Scenario, which a lesson locks.
    shownFor: () => useStore.getState().mode !== 'workshop',
  },
  {
    id: 'fleet',
    label: 'Fleet',
    Content: lazy(async () => ({ default: (await import('../fleet/FleetTab.tsx')).FleetTab })),
    shownFor: (trace) => trace.autoscalers.length + trace.sidecarSets.length > 0,
  },
];
