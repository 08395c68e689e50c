import type { ReactNode } from 'react';
import type { ResourceList } from '../../../scenario/model/pod.ts';
import { getPods, POD_COLUMNS } from '../../../trace/kubectl/get.ts';
import { useStore } from '../../store/store.ts';
import type { TabProps } from '../tabs.ts';
import { Command } from './Command.tsx';
import { Table } from './Table.tsx';

const MOST_PODS = 100;

export function GetPods({ trace, pod, time }: TabProps & { time: number }): ReactNode {
  const select = useStore((state) => state.select);
  const lines = getPods(trace, time);
  const focused = trace.pods[pod];
  const rows = lines.slice(0, MOST_PODS).map((line) => ({
    key: line.pod,
    cells: line.cells,
    current: lines.length > 1 && line.pod === pod,
    onPick: () => select({ entry: line.entry, pod: line.pod, container: null }),
  }));
  return (
    <Command line="get pods">
      <Table label="Pods" columns={POD_COLUMNS} rows={rows} button={0} empty="No resources found." />
      {lines.length > MOST_PODS && <p className="muted">… and {lines.length - MOST_PODS} more</p>}
      {focused && (
        <p
          className="kubectl-resources"
          title="What the scheduler counts: apps and sidecars together, or the hungriest init step, plus overhead"
        >
          Effective request: {listResources(focused.resources.requests)}. Limit:{' '}
          {listResources(focused.resources.limits)}. QoS class: {focused.qosClass}.
        </p>
      )}
    </Command>
  );
}

function listResources(list: ResourceList = {}): string {
  return (
    Object.entries(list)
      .map(([name, amount]) => `${name} ${amount}`)
      .join(', ') || 'none'
  );
}
