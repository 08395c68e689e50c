/** The syntax tree of one YAML document, with every scalar still a string. */
export type Tree = Scalar | Mapping | Sequence | Alias;

interface Placed {
  /** Its start and its end in the document's source. */
  range: [number, number];
  anchor?: string | undefined;
  tag?: string | undefined;
}

export interface Scalar extends Placed {
  kind: 'scalar';
  source: string;
  style: 'plain' | 'single' | 'double' | 'block';
}

export interface Pair {
  key: Tree;
  /** Null for a key with no colon after it. */
  value: Tree | null;
}

export interface Mapping extends Placed {
  kind: 'mapping';
  /** Whether it is written in brackets. */
  flow: boolean;
  items: Pair[];
}

export interface Sequence extends Placed {
  kind: 'sequence';
  flow: boolean;
  items: Tree[];
}

export interface Alias extends Placed {
  kind: 'alias';
  /** The name of its anchor. */
  source: string;
}

export type Collection = Mapping | Sequence;

type Maybe = Tree | null | undefined;

export const isScalar = (node: Maybe): node is Scalar => node?.kind === 'scalar';
export const isMap = (node: Maybe): node is Mapping => node?.kind === 'mapping';
export const isSeq = (node: Maybe): node is Sequence => node?.kind === 'sequence';
export const isAlias = (node: Maybe): node is Alias => node?.kind === 'alias';
export const isCollection = (node: Maybe): node is Collection => isMap(node) || isSeq(node);
