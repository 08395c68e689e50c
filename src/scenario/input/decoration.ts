/** What terminals, pagers, chats and mail add to a text. Taking it out keeps every line, and moves only columns. */

/** A stretch of the text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** Colours and window titles. Some terminals and viewers show the escape character as `^[`, `␛` or `←`. */
const ESCAPE_SEQUENCE =
  // eslint-disable-next-line no-control-regex -- these are the characters to find
  /\x1B(?:\[[\d;?]{0,40}[A-Za-z]|\][^\x07\x1B\n]{0,300}(?:\x07|\x1B\\)|\(B)|(?:\^\[|[␛←])\[[\d;]{0,40}[mK]/g;
/** Joiners are meant in emoji and in some scripts, so they count only after ASCII. */
const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u2060]|(?<=[^])\uFEFF|(?<![^\n -~])[\u200C\u200D]/g;
/** Mail's and Markdown's quoting, a shell's continuation prompt, a CI log's time, and the frame that bat draws. */
const MARGIN =
  /^(?:>(?: ?>){0,20} ?|(?:pipe )?heredoc> ?|\d{4}-\d\d-\d\dT[\d:.]{8,20}Z |─[─┬┼┴]+| +│ (?:File|STDIN)\b.*)/gm;
const LINE_NUMBER = /^ {0,8}(\d{1,7})(?:\t| {0,3}[│|] ?|:| |$)/gm;
const DECORATIONS = [ESCAPE_SEQUENCE, INVISIBLE, MARGIN, LINE_NUMBER];
const KEY_LINE = /^[ \t\uFEFF]*(?:- )?"?[A-Za-z][\w ]{0,40}"?:/m;

/** The text without its decoration, and the ways between positions in the two. */
export class Undecorated {
  readonly text: string;
  /** What each step took out, in positions of the text before that step. */
  readonly #steps: Span[][] = [];

  constructor(original: string) {
    this.text = original;
    if (DECORATIONS.every((pattern) => original.search(pattern) < 0)) return;
    this.text = [escapesIn, invisiblesIn, marginsIn, lineNumbersIn].reduce((text, find) => {
      const cuts = find(text);
      if (cuts.length === 0) return text;
      this.#steps.push(cuts);
      const kept = cuts.map(({ start }, index) => text.slice(cuts[index - 1]?.end ?? 0, start));
      return kept.join('') + text.slice(cuts.at(-1)?.end);
    }, original);
  }

  /** Where the character at `offset` stood in the original. */
  toOriginal(offset: number): number {
    return this.#steps.reduceRight((position, cuts) => {
      for (const { start, end } of cuts) {
        if (start > position) break;
        position += end - start;
      }
      return position;
    }, offset);
  }

  fromOriginal(offset: number): number {
    return this.#steps.reduce(
      (position, cuts) =>
        cuts.reduce((left, { start, end }) => left - Math.max(0, Math.min(end, position) - start), position),
      offset,
    );
  }
}

/** The text that is read: no decoration, ordinary spaces, and no lone carriage return. */
export function plainText(original: string): string {
  return withOrdinarySpaces(new Undecorated(original).text);
}

export function withOrdinarySpaces(text: string): string {
  const replaced = text.replace(/[\u00A0\u2002-\u200A\u202F]/g, ' ');
  // Web pages indent with non-breaking spaces. Where the structure has none, those in strings are meant.
  const structural = /^[ -]*[\u00A0\u2002-\u200A\u202F]|^[ -]*"?\w+"?:[\u00A0\u2002-\u200A\u202F]/m;
  const spaced = replaced !== text && structural.test(text) ? replaced : text;
  return spaced.replace(/\r(?!\n)/g, '\n');
}

function spanOfMatch({ index, 0: found }: RegExpExecArray): Span {
  return { start: index, end: index + found.length };
}

function escapesIn(text: string): Span[] {
  // A script may spell out an escape as `^[`, but never begins a line of YAML with one.
  const spelt = /^ *(?:- )?(?:\^\[|[␛←])\[/m.test(text);
  if (!spelt && !text.includes('\x1B')) return [];
  return [...text.matchAll(ESCAPE_SEQUENCE)].filter(([found]) => spelt || found[0] === '\x1B').map(spanOfMatch);
}

function invisiblesIn(text: string): Span[] {
  return /[\u00AD\u200B-\u200F\u2060\uFEFF]/.test(text) ? [...text.matchAll(INVISIBLE)].map(spanOfMatch) : [];
}

function marginsIn(text: string): Span[] {
  return [...text.matchAll(MARGIN)].map(spanOfMatch);
}

/** Numbers that count up at the start of lines, as from `cat -n`, unless they stand inside a manifest's own text. */
function lineNumbersIn(text: string): Span[] {
  const numbered = [...text.matchAll(LINE_NUMBER)];
  const [first] = numbered;
  if (!first || KEY_LINE.test(text.slice(0, first.index).replace(/^\S+:[~/\\].*/gm, ''))) return [];
  const numberAt = (index: number): number => Number(numbered[index]?.[1]);
  return numbered
    .filter((_, index) => numberAt(index - 1) === numberAt(index) - 1 || numberAt(index + 1) === numberAt(index) + 1)
    .map(spanOfMatch);
}
