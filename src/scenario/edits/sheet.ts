import { type Span, Undecorated, withOrdinarySpaces } from '../input/decoration.ts';
import { documentAt, type SourceDocument } from '../input/documents.ts';
import { type Entry, hasKey, spanOf } from '../input/nodes.ts';
import { type Collection, isCollection, isMap, isScalar, isSeq, type Tree } from '../input/tree.ts';
import type { Key } from '../model/source.ts';
import type { Dialect } from './render.ts';

/** An entry of a collection, by its position there. */
export interface Slot {
  parent: Collection;
  index: number;
  entry: Entry;
}

export interface Splice extends Span {
  /** With `\n` for line breaks, whatever the text uses. */
  text: string;
}

/** One document of a text, with the geometry that an edit needs. Positions are those of the whole text. */
export class Sheet {
  readonly document: SourceDocument;
  readonly dialect: Dialect;
  /** The text with ordinary spaces, for measuring. */
  readonly text: string;
  readonly #original: string;

  constructor(text: string, index: number) {
    // New lines would have no line number or quote mark, so an edit drops those of the others.
    this.#original = new Undecorated(text).text;
    this.text = withOrdinarySpaces(this.#original);
    const document = documentAt(text, this.text, index);
    if (!document) throw new RangeError(`The text has no document ${index + 1}.`);
    this.document = document;
    this.dialect = dialectOf(document.root);
  }

  /** The slots that `keys` lead through, as far as they are written out here: an alias or a merge key ends the walk. */
  walk(keys: readonly Key[]): Slot[] {
    const slots: Slot[] = [];
    let node = this.document.root;
    for (const key of keys) {
      if (!isCollection(node)) break;
      const entries = entriesIn(node);
      const index = isMap(node) ? entries.findLastIndex((entry) => hasKey(entry, String(key))) : Number(key);
      const entry = entries[index];
      if (!entry) break;
      slots.push({ parent: node, index, entry });
      node = entry.value;
    }
    return slots;
  }

  /** A block scalar's range takes in its last line break; this span does not. */
  span(entry: Entry): Span {
    const { start, end } = spanOf(this.document, entry);
    const lineBreak = /\r?\n$/.exec(this.text.slice(Math.max(start, end - 2), end))?.[0] ?? '';
    return { start, end: end - lineBreak.length };
  }

  /** The span of a collection's entry, with the dash of a block list's item. */
  entrySpan(parent: Collection, index: number): Span {
    const entries = entriesIn(parent);
    const span = this.span(entries[index] ?? { value: null });
    if (parent.flow || isMap(parent)) return span;
    const previous = entries[index - 1];
    if (!previous) return { ...span, start: this.document.offset + parent.range[0] };
    const from = this.lineEnd(this.span(previous).end);
    return { ...span, start: from + this.match(/(?:\s|#.*)*/y, from).length };
  }

  lineStart(offset: number): number {
    const start = offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
    return this.text[start] === '\uFEFF' ? start + 1 : start;
  }

  /** Where the line's break begins. */
  lineEnd(offset: number): number {
    return offset + this.match(/[^\r\n]*/y, offset).length;
  }

  nextLine(offset: number): number {
    return offset + this.match(/[^\n]*\n?/y, offset).length;
  }

  beginsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** The white space that puts another line's first character under `offset`. */
  indentAt(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset).replace(/\S/g, ' ');
  }

  /** The indentation of a collection's entries. The last is measured, since a paste may lose that of its first line. */
  indentOf(parent: Collection): string {
    return this.indentAt(this.entrySpan(parent, parent.items.length - 1).start);
  }

  /** The start of the comment lines right above an entry that share its indentation, or else of its own line. */
  commentsAbove(offset: number): number {
    const comment = `${this.indentAt(offset)}#`;
    let start = this.lineStart(offset);
    while (start > this.document.start && this.text.startsWith(comment, this.lineStart(start - 1))) {
      start = this.lineStart(start - 1);
    }
    return start;
  }

  /** What a sticky pattern matches at `offset`. */
  match(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  /** The text after splices that do not overlap. */
  apply(...splices: Splice[]): string {
    const lineBreak = /\r\n?|\n/.exec(this.#original)?.[0] ?? '\n';
    return splices
      .toSorted((a, b) => b.start - a.start)
      .reduce((text, splice) => {
        const escaped = this.document.shellEscaped ? splice.text.replace(/(?<!\\)[$`]/g, '\\$&') : splice.text;
        return text.slice(0, splice.start) + escaped.replace(/\r?\n/g, lineBreak) + text.slice(splice.end);
      }, this.#original);
  }
}

export function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function entriesIn(collection: Collection): Entry[] {
  return isSeq(collection) ? collection.items.map((value) => ({ value })) : collection.items;
}

function dialectOf(root: Tree | null): Dialect {
  if (isSeq(root) && root.flow) return dialectOf(root.items[0] ?? null);
  const first = isMap(root) && root.flow ? root.items[0] : undefined;
  const quoted = (node: Tree | null | undefined): boolean => isScalar(node) && node.style === 'double';
  return quoted(first?.key) ? 'json' : quoted(first?.value) ? 'kyaml' : 'yaml';
}
