import { type OnConnectEnd, ReactFlow, type Viewport } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { GraphLayout, Point, Size } from '../../analysis/graph/geometry.ts';
import { bestLayout, layoutsOf, zoomToFit } from '../../analysis/graph/layout.ts';
import type { Graph } from '../../analysis/graph/model.ts';
import { Button } from '../controls/Button.tsx';
import { PopupMenu } from '../controls/PopupMenu.tsx';
import { useStore } from '../store/store.ts';
import { useSize } from '../use-size.ts';
import { ContainerNode, flowNodes } from './ContainerNode.tsx';
import { dependencyChoices } from './DependencyMenu.tsx';
import type { Subject } from './subject.ts';
import { flowEdges, WaitEdge } from './WaitEdge.tsx';

interface Props {
  graph: Graph;
  subject: Subject | null;
}

const NODE_TYPES = { container: ContainerNode };
const EDGE_TYPES = { wait: WaitEdge };
const CREDITED_IN_KEY = { hideAttribution: true };

export function GraphCanvas({ graph, subject }: Props): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const layouts = useMemo(() => layoutsOf(graph), [graph]);
  return (
    <div ref={ref} className="graph-canvas">
      {size.height > 0 && <Flow layout={bestLayout(layouts, size)} size={size} subject={subject} />}
    </div>
  );
}

function Flow({ layout, size, subject }: { layout: GraphLayout; size: Size; subject: Subject | null }): ReactNode {
  const nodes = useMemo(() => flowNodes(layout, subject), [layout, subject]);
  const edges = useMemo(() => flowEdges(layout, subject), [layout, subject]);
  const [drawn, setDrawn] = useState<{ from: string; to: string; at: Point } | null>(null);

  // The user's pan and zoom hold only until the picture or the pane changes size.
  const fit = useMemo(() => fitted(layout, size), [layout, size]);
  const fitKey = JSON.stringify(fit);
  const [moved, setMoved] = useState<{ fitKey: string; viewport: Viewport } | null>(null);
  const viewport = moved?.fitKey === fitKey ? moved.viewport : fit;
  const shrunk = fit.zoom < 0.9;

  const onConnectEnd: OnConnectEnd = (event, { fromNode }) => {
    const { clientX: x = 0, clientY: y = 0 } = ('changedTouches' in event ? event.changedTouches[0] : event) ?? {};
    const to = document.elementFromPoint(x, y)?.closest<HTMLElement>('.react-flow__node')?.dataset.id;
    const known = subject?.pod.containers.some(({ name }) => name === to);
    if (fromNode && to !== undefined && known && to !== fromNode.id) setDrawn({ from: fromNode.id, to, at: { x, y } });
  };

  return (
    <>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        viewport={viewport}
        onViewportChange={(next) => setMoved({ fitKey, viewport: next })}
        minZoom={fit.zoom}
        maxZoom={1.5}
        panOnDrag={shrunk}
        zoomOnScroll={shrunk}
        zoomOnPinch={shrunk}
        zoomOnDoubleClick={false}
        preventScrolling={shrunk}
        autoPanOnConnect={false}
        connectOnClick={false}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        panActivationKeyCode={null}
        proOptions={CREDITED_IN_KEY}
        onConnectEnd={onConnectEnd}
        onPaneClick={() => deselectWithin(subject)}
      />
      {JSON.stringify(viewport) !== fitKey && (
        <Button className="graph-fit" onClick={() => setMoved(null)}>
          Fit
        </Button>
      )}
      {drawn && subject && (
        <PopupMenu
          label="Kind of dependency"
          at={drawn.at}
          groups={[{ items: dependencyChoices(subject, drawn.to, drawn.from) }]}
          onClose={() => setDrawn(null)}
        />
      )}
    </>
  );
}

function fitted(layout: GraphLayout, pane: Size): Viewport {
  const zoom = zoomToFit(layout, pane);
  return {
    x: Math.round((pane.width - layout.width * zoom) / 2),
    y: Math.round((pane.height - layout.height * zoom) / 2),
    zoom,
  };
}

/** Keeps the pod, or the graph would jump to another. */
function deselectWithin(subject: Subject | null): void {
  const { selection, select } = useStore.getState();
  if (subject && selection) select({ entry: null, pod: subject.index, container: null });
}
