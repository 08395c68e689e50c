import { escapePattern } from './patterns.ts';

export interface Field {
  text: string;
  /** The same, with what was quoted escaped. */
  pattern: string;
}

/** Gathers the pieces of a word into fields. */
export class Fields {
  private readonly done: Field[] = [];
  private current: Field | null = null;
  private endedBySpace = false;
  size = 0;

  constructor(
    /** Null where nothing is split, as in an assignment. */
    readonly separators: string | null,
    private readonly escape = escapePattern,
  ) {}

  addQuoted(text: string): void {
    this.add(text, this.escape(text));
  }

  /** Text whose wildcards count. */
  add(text: string, pattern = text): void {
    this.current ??= { text: '', pattern: '' };
    this.current.text += text;
    this.current.pattern += pattern;
    this.size += text.length;
    this.endedBySpace = false;
  }

  /** The result of an unquoted expansion. */
  addSplit(text: string): void {
    const { separators } = this;
    let start = 0;
    for (let index = 0; separators && index < text.length; index++) {
      const char = text.charAt(index);
      if (!separators.includes(char)) continue;
      if (index > start) this.add(text.slice(start, index));
      start = index + 1;
      const isSpace = ' \t\n'.includes(char);
      if (!isSpace && !this.current && !this.endedBySpace) this.add('');
      this.endedBySpace = isSpace && (this.endedBySpace || this.current !== null);
      this.endField();
    }
    if (start < text.length) this.add(text.slice(start));
  }

  endField(): void {
    if (this.current) this.done.push(this.current);
    this.current = null;
  }

  finish(): Field[] {
    this.endField();
    return this.done;
  }
}
