// Most documents use little of YAML, and js-yaml parses those several times as fast as the yaml library. It gives fewer
// positions and words its errors worse, so anything wrong or unusual is left to syntax.ts. Both must give the same tree.
import {
  CHOMPING_MODE,
  COLLECTION_STYLE,
  type Event,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import type { Pair, Scalar, Tree } from './tree.ts';

/** Tabs, carriage returns, byte order marks, directives, `...`, an indented `---`, and a blank line after an escaped break. */
const UNUSUAL = /[\t\r\uFEFF]|^(%|\.\.\.| +---)|\\\n *\n/m;
const MAX_DEPTH = 50;
/** YAML allows a key 1,024 characters. */
const LONG_KEY = 1000;

const COLON = / *: */y;
const DASH = /(?:[ \n]|#.*\n)*- */y;
const CLOSING_BRACKET = /(?:[ \n,]|#.*\n)*[\]}]/y;
const BEFORE_HEADER = /(?:[ \n]|#.*\n)*(?=[|>])/y;

const UNSURE = new Error('The document is left to the full parser.');

/** The tree of one document. Undefined when it has an error, an anchor, a tag or any other rare form. */
export function quickTree(source: string): Tree | undefined {
  if (UNUSUAL.test(source)) return undefined;
  try {
    return new TreeBuilder(source, parseEvents(source, { maxDepth: MAX_DEPTH })).document();
  } catch {
    return undefined;
  }
}

class TreeBuilder {
  /** The next event. The first opens the document. */
  private next = 1;
  /** How far the source has been accounted for. Events leave out where colons, dashes and closing brackets stand. */
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly events: Event[],
  ) {}

  document(): Tree {
    const root = this.node();
    if (root.kind === 'scalar' || this.next + 1 !== this.events.length) throw UNSURE;
    return root;
  }

  private node(): Tree {
    const event = this.events[this.next++];
    if (!event || !('tagStart' in event) || event.tagStart >= 0 || event.anchorStart >= 0) throw UNSURE;
    return event.type === EVENT_ID.SCALAR ? this.scalar(event) : this.collection(event);
  }

  private collection({ type, start, style }: MappingEvent | SequenceEvent): Tree {
    const flow = style === COLLECTION_STYLE.FLOW;
    this.at = flow ? start + 1 : start;
    if (type === EVENT_ID.SEQUENCE) {
      const items: Tree[] = [];
      while (this.hasMore()) {
        if (!flow) this.pass(DASH);
        items.push(this.node());
      }
      return { kind: 'sequence', flow, items, range: [start, this.close(flow)] };
    }
    // As in `[a: b]`, or after a question mark.
    if (flow ? this.source[start] !== '{' : this.source[start] === '?') throw UNSURE;
    const items: Pair[] = [];
    while (this.hasMore()) {
      const key = this.node();
      if (key.kind !== 'scalar' || key.source === '' || key.range[1] - key.range[0] > LONG_KEY) throw UNSURE;
      // js-yaml lets a key follow a quote or a bracket on its line.
      if (!flow && items.length > 0 && this.columnOf(key.range[0]) !== this.columnOf(start)) throw UNSURE;
      this.pass(COLON);
      items.push({ key, value: this.node() });
    }
    return { kind: 'mapping', flow, items, range: [start, this.close(flow)] };
  }

  private columnOf(position: number): number {
    return position - this.source.lastIndexOf('\n', position);
  }

  private hasMore(): boolean {
    return this.events[this.next]?.type !== EVENT_ID.POP;
  }

  private close(flow: boolean): number {
    this.next++;
    return flow ? this.pass(CLOSING_BRACKET) : this.at;
  }

  private scalar(event: ScalarEvent): Scalar {
    const { valueStart, valueEnd } = event;
    if (valueStart < 0) return { kind: 'scalar', source: '', style: 'plain', range: [this.at, this.at] };
    const source = getScalarValue(this.source, event);
    const style = STYLES[event.style];
    const quote = style === 'single' || style === 'double' ? 1 : 0;
    const start = style === 'block' ? this.pass(BEFORE_HEADER) : valueStart - quote;
    this.at = style === 'block' ? this.endOfBlock(event) : valueEnd + quote;
    return { kind: 'scalar', source, style, range: [start, this.at] };
  }

  /** The blank lines after a block are no part of it, unless it keeps them or they are indented further. */
  private endOfBlock({ valueStart, valueEnd, chomping, indent }: ScalarEvent): number {
    const lines = this.source.slice(valueStart, valueEnd);
    const written = lines.trimEnd().length;
    const end = lines.indexOf('\n', written) + 1;
    const isKept =
      chomping === CHOMPING_MODE.KEEP ||
      lines
        .slice(end)
        .split('\n')
        .some(({ length }) => length > indent);
    if (isKept || written === 0 || !lines.endsWith('\n')) throw UNSURE;
    return valueStart + end;
  }

  private pass(pattern: RegExp): number {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.source)) throw UNSURE;
    return (this.at = pattern.lastIndex);
  }
}

const STYLES = {
  [SCALAR_STYLE.PLAIN]: 'plain',
  [SCALAR_STYLE.SINGLE_QUOTED]: 'single',
  [SCALAR_STYLE.DOUBLE_QUOTED]: 'double',
  [SCALAR_STYLE.LITERAL_BLOCK]: 'block',
  [SCALAR_STYLE.FOLDED_BLOCK]: 'block',
} as const;
