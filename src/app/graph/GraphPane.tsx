import { type ReactNode, useMemo, useState } from 'react';
import { type Cycle, cycleGraph, graphOf } from '../../analysis/graph/build.ts';
import type { Graph, GraphView } from '../../analysis/graph/model.ts';
import type { Trace } from '../../trace/trace.ts';
import { Segmented } from '../controls/Segmented.tsx';
import { useFocusedPod } from '../store/focused-pod.ts';
import { useStore } from '../store/store.ts';
import { DependencyMenu } from './DependencyMenu.tsx';
import { GraphCanvas } from './GraphCanvas.tsx';
import './graph.css';

const VIEWS = [
  { value: 'start', label: 'Start', title: 'What waits for what while the pod starts' },
  { value: 'stop', label: 'Stop', title: 'What waits for what while the pod stops' },
] as const;

export function GraphPane(): ReactNode {
  const trace = useStore((state) => state.trace);
  const cycle = useStore(({ errors }) => errors.find((error) => error.cycle)?.cycle);
  return (
    <section aria-label="Dependency graph" className="graph-pane">
      {cycle ? <RefusedCycle cycle={cycle} /> : trace && <PodGraph trace={trace} />}
    </section>
  );
}

function RefusedCycle({ cycle }: { cycle: Cycle }): ReactNode {
  const graph = useMemo(() => cycleGraph(cycle), [cycle]);
  return (
    <>
      <p className="graph-bar graph-refusal">This order is a cycle, so none of them could start.</p>
      <GraphCanvas graph={graph} subject={null} />
    </>
  );
}

function PodGraph({ trace }: { trace: Trace }): ReactNode {
  const [view, setView] = useState<GraphView>('start');
  const index = useFocusedPod(trace);
  const readOnly = useStore((state) => state.readOnly);
  const pod = trace.pods[index];
  const editable = !readOnly && view === 'start' && trace.proposals.includes('dependency-graph');
  const graph = useMemo(() => pod && graphOf(pod, view), [pod, view]);
  const subject = useMemo(() => pod && { pod, index, editable }, [pod, index, editable]);
  if (!graph || !subject) return <p className="graph-bar muted">No pod is created in this run.</p>;

  return (
    <>
      <div className="graph-bar">
        <Segmented<GraphView> label="Order" options={VIEWS} value={view} onChange={setView} />
        <span className="graph-pod muted">{subject.pod.name}</span>
        {editable && <DependencyMenu subject={subject} />}
      </div>
      <GraphCanvas graph={graph} subject={subject} />
      <Key graph={graph} view={view} editable={editable} />
    </>
  );
}

function Key({
  graph: { nodes, edges },
  view,
  editable,
}: {
  graph: Graph;
  view: GraphView;
  editable: boolean;
}): ReactNode {
  const ordered = edges.some(({ kind }) => kind === 'order');
  const unordered =
    nodes.filter(({ kind }) => kind !== 'outside').length > 1
      ? `Nothing orders their ${view}.`
      : 'It waits for no other container.';
  return (
    <p className="graph-key muted">
      {ordered ? <span className="graph-key-order">enforced order</span> : <span>{unordered}</span>}
      {edges.some(({ kind }) => kind === 'need') && <span className="graph-key-need">need, not enforced</span>}
      {editable && <span>Drag from a dot to add an edge.</span>}
      <a href="https://reactflow.dev" target="_blank" rel="noreferrer">
        React Flow
      </a>
    </p>
  );
}
