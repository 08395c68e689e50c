import type { ContainerKind } from '../../scenario/model/containers.ts';
import type { SourceRange } from '../../scenario/model/source.ts';
import type { EntryId } from '../../trace/entry.ts';

export type GraphView = 'start' | 'stop';

export interface GraphNode {
  /** A container's name. An outside service's has a prefix that no container's can have. */
  id: string;
  name: string;
  /** Null for a container of a text that was refused. */
  kind: ContainerKind | 'outside' | null;
  injectedBy: string | null;
  source: SourceRange | null;
}

/** The arrow points from what goes first to what follows. */
export interface GraphEdge {
  id: string;
  from: string;
  to: string;
  /** `order` is enforced by the kubelet and a `need` by nothing. A proposal's `requirement` alone orders nothing. */
  kind: 'order' | 'requirement' | 'need';
  label: string;
  /** The edge as a sentence. */
  text: string;
  /** The container that waits or needs. */
  container: string;
  /** The proposal's fields that made it, which can be edited. */
  fields: string[];
  violated: boolean;
  inCycle: boolean;
  /** The wait or the violation that shows it at work, if the run has one. */
  entry: EntryId | null;
  source: SourceRange | null;
}

/** What waits for what in one pod. */
export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}
