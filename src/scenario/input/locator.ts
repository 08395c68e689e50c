import type { Key, SourcePath, SourceRange } from '../model/source.ts';
import { type Span, Undecorated } from './decoration.ts';
import type { SourceDocument } from './documents.ts';
import { nearestEntry, spanOf } from './nodes.ts';

/** A tree of the paths that have been asked for. The engine asks for one with nearly every entry. */
interface Located {
  range: SourceRange | null;
  below: Map<Key, Located> | null;
}

/** Turns paths, and offsets in the plain text, into lines and columns of the text as the user gave it. */
export class Locator {
  readonly #text: string;
  readonly #undecorated: Undecorated;
  readonly #documents: readonly SourceDocument[];
  readonly #cache: Located = { range: null, below: null };
  readonly #lineStarts: number[];
  /** Lines are indexed only as far as they are asked for. */
  readonly #breaks = /\r\n?|\n/g;
  #indexed = false;

  constructor(text: string, documents: readonly SourceDocument[] = []) {
    this.#text = text;
    this.#undecorated = new Undecorated(text);
    this.#documents = documents;
    this.#lineStarts = [text.startsWith('\uFEFF') ? 1 : 0];
  }

  locate(path: SourcePath): SourceRange {
    let node = this.#cache;
    for (const key of path) {
      let next = node.below?.get(key);
      if (!next) (node.below ??= new Map()).set(key, (next = { range: null, below: null }));
      node = next;
    }
    return (node.range ??= this.rangeOf(this.#spanAt(path)));
  }

  /** Only the first line of what `path` covers: a squiggle under a whole container hides more than it shows. */
  headline(path: SourcePath): SourceRange {
    const { start, end } = this.#inOriginal(this.#spanAt(path));
    return this.#range({ start, end: Math.min(end, this.#lineEnd(start)) });
  }

  /** An empty span stands for the rest of its line. */
  rangeOf(span: Span): SourceRange {
    return this.#range(this.#inOriginal(span));
  }

  #inOriginal({ start, end }: Span): Span {
    const first = this.#undecorated.toOriginal(start);
    return { start: first, end: end > start ? this.#undecorated.toOriginal(end - 1) + 1 : first };
  }

  #range({ start, end }: Span): SourceRange {
    let last = end > start ? end : this.#lineEnd(start);
    while (last > start && /\s/.test(this.#text.charAt(last - 1))) last--;
    const line = this.#lineOf(start);
    const column = this.#columnOf(start, line);
    if (last <= start) return { line, column, endLine: line, endColumn: column + 1 };
    const endLine = this.#lineOf(last);
    return { line, column, endLine, endColumn: this.#columnOf(last, endLine) };
  }

  offsetOf(line: number, column: number): number {
    this.#indexTo(this.#text.length);
    return this.#undecorated.fromOriginal((this.#lineStarts[line - 1] ?? this.#text.length) + column - 1);
  }

  #spanAt([index, ...keys]: SourcePath): Span {
    const document = this.#documents[index];
    return document ? spanOf(document, nearestEntry(document, keys)) : { start: 0, end: 0 };
  }

  #lineEnd(offset: number): number {
    return this.#lineStarts[this.#lineOf(offset)] ?? this.#text.length;
  }

  #indexTo(offset: number): void {
    while (!this.#indexed && (this.#lineStarts.at(-1) ?? 0) <= offset) {
      if (this.#breaks.test(this.#text)) this.#lineStarts.push(this.#breaks.lastIndex);
      else this.#indexed = true;
    }
  }

  #lineOf(offset: number): number {
    this.#indexTo(offset);
    const starts = this.#lineStarts;
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  #columnOf(offset: number, line: number): number {
    return Math.max(0, offset - (this.#lineStarts[line - 1] ?? 0)) + 1;
  }
}
