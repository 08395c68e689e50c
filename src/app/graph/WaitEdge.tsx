import { type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import type { KeyboardEvent, ReactNode } from 'react';
import { arrowHead, type GraphLayout, pathThrough, type PlacedEdge } from '../../analysis/graph/geometry.ts';
import { edgeLabel } from '../../analysis/graph/layout.ts';
import { removeDependency } from '../../analysis/graph/edit.ts';
import { Icon } from '../controls/Icon.tsx';
import { editTraced } from '../store/edit-traced.ts';
import { useStore } from '../store/store.ts';
import { useUnderCursor } from '../store/under-cursor.ts';
import type { Subject } from './subject.ts';

type EdgeData = { edge: PlacedEdge; subject: Subject | null };
type FlowEdge = Edge<EdgeData, 'wait'> & { data: EdgeData };

export function flowEdges(layout: GraphLayout, subject: Subject | null): FlowEdge[] {
  // The label's button speaks for the edge, so the line is hidden from screen readers.
  const domAttributes = { 'aria-hidden': true };
  return layout.edges.map((edge) => ({
    id: edge.id,
    type: 'wait',
    source: edge.from,
    target: edge.to,
    domAttributes,
    data: { edge, subject },
  }));
}

export function WaitEdge({ data: { edge, subject } }: EdgeProps<FlowEdge>): ReactNode {
  const selected = useStore(({ selection }) => edge.entry !== null && selection?.entry === edge.entry);
  const lit = useUnderCursor(edge.source);
  const { x, y, width, height } = edge.labelBox;
  const path = pathThrough(edge.points);
  const look = {
    'data-kind': edge.kind,
    'data-bad': edge.violated || edge.inCycle,
    'data-selected': selected,
    'data-lit': lit,
  };
  const description = `${edge.text}${edge.violated ? ', violated' : ''}${edge.inCycle ? ', part of a cycle' : ''}`;
  const remove =
    subject?.editable && edge.fields.length > 0
      ? () => editTraced((text) => removeDependency(text, subject.pod, edge))
      : undefined;

  function select(): void {
    if (!subject) return;
    const state = useStore.getState();
    state.select({ entry: edge.entry, pod: subject.index, container: edge.container });
    if (edge.source && state.text === state.tracedText) state.light([edge.source]);
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Delete' || key === 'Backspace') remove?.();
  }

  return (
    <g className="graph-edge" {...look}>
      <path className="graph-edge-line" d={path} />
      <path className="graph-edge-head" d={arrowHead(edge.points)} />
      <path className="graph-edge-target" d={path} onClick={select} />
      <EdgeLabelRenderer>
        <div className="graph-edge-label nopan" style={{ left: x, top: y, width, height }} {...look}>
          <button
            type="button"
            aria-label={description}
            title={description}
            aria-pressed={selected}
            onClick={select}
            onKeyDown={onKeyDown}
          >
            {edgeLabel(edge)}
          </button>
          {remove && (
            <button
              type="button"
              className="graph-edge-remove"
              aria-label={`Remove: ${edge.text}`}
              title="Remove from the YAML"
              onClick={remove}
            >
              <Icon name="close" />
            </button>
          )}
        </div>
      </EdgeLabelRenderer>
    </g>
  );
}
