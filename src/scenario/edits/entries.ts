import type { Span } from '../input/decoration.ts';
import { keyName } from '../input/nodes.ts';
import { type Collection, isCollection, isMap, isScalar } from '../input/tree.ts';
import { block, dashed, fitsOneLine, inline, renderKey, underKey } from './render.ts';
import { entriesIn, insertion, type Sheet, type Slot, type Splice } from './sheet.ts';

/** A new key of a map. A scalar goes above the first nested block, where it is seen; anything else goes last. */
export function addKey(sheet: Sheet, map: Collection, key: string, value: unknown): Splice {
  const entries = entriesIn(map);
  if (map.flow) return addToFlow(sheet, map, entries.length, `${renderKey(key, sheet.dialect)}: `, value);
  const firstBlock = entries.findIndex((entry) => isCollection(entry.value) && !entry.value.flow);
  const overridesMerge = entries.some((entry) => keyName(entry) === '<<');
  const leadsItem = firstBlock === 0 && !sheet.beginsLine(sheet.entrySpan(map, 0).start);
  const last = typeof value === 'object' || firstBlock < 0 || overridesMerge || leadsItem;
  return addLines(sheet, map, last ? entries.length : firstBlock, block({ [key]: value }));
}

/** A new item of a list, in the style of its neighbour. */
export function addItem(sheet: Sheet, list: Collection, index: number, value: unknown): Splice {
  if (list.flow) return addToFlow(sheet, list, index, '', value);
  const neighbour = entriesIn(list)[Math.max(0, index - 1)]?.value;
  return addLines(
    sheet,
    list,
    index,
    dashed(isMap(neighbour) && neighbour.flow ? [inline(value, 'yaml')] : block(value)),
  );
}

function addLines(sheet: Sheet, parent: Collection, index: number, lines: string[]): Splice {
  const indent = sheet.indentOf(parent);
  const text = lines.join(`\n${indent}`);
  if (index > 0) return insertion(sheet.lineEnd(sheet.entrySpan(parent, index - 1).end), `\n${indent}${text}`);
  const { start } = sheet.entrySpan(parent, 0);
  if (sheet.beginsLine(start)) return insertion(sheet.commentsAbove(start), `${indent}${text}\n`);
  return insertion(start, `${text}\n${indent}`);
}

function addToFlow(sheet: Sheet, parent: Collection, index: number, label: string, value: unknown): Splice {
  if (parent.items.length === 0) {
    return insertion(sheet.span({ value: parent }).start + 1, label + inline(value, sheet.dialect));
  }
  const { start, end } = sheet.entrySpan(parent, Math.max(0, index - 1));
  const indent = sheet.beginsLine(start) ? `\n${sheet.indentAt(start)}` : undefined;
  const spread = indent !== undefined && sheet.dialect === 'json' && !fitsOneLine(value);
  const text =
    label + (spread ? JSON.stringify(value, null, 2).replaceAll('\n', indent) : inline(value, sheet.dialect));
  if (index === 0) return insertion(start, `${text},${indent ?? ' '}`);
  // A comment at the end of the line stays with the entry that it is about.
  const commented = indent === undefined ? '' : sheet.match(/ *, +#[^\r\n]*/y, end);
  return commented
    ? insertion(end + commented.length, `${indent}${text},`)
    : insertion(end, `,${indent ?? ' '}${text}`);
}

/** Another value in a slot, in the style of the old one as far as it fits. */
export function replaceEntry(sheet: Sheet, slot: Slot, value: unknown): Splice[] {
  const { parent, index, entry } = slot;
  const old = entry.value;
  const whole = sheet.entrySpan(parent, index);
  if (!old) return [insertion(whole.end, `: ${inline(value, sheet.dialect)}`)];
  const span = sheet.span({ value: old });
  const wasBlock = isCollection(old) && !old.flow;
  const wasFlow = isCollection(old) && old.flow && old.items.length > 0;
  const oneLine = parent.flow || wasFlow || fitsOneLine(value);
  if (oneLine && !wasBlock && !old.tag) return [{ ...span, text: inPlace(sheet, slot, span, value) }];

  const afterMark = entry.key ? sheet.text.indexOf(':', sheet.span({ value: entry.key }).end) + 1 : whole.start + 1;
  const start = parent.flow && !entry.key ? sheet.text.lastIndexOf('!', span.start) : afterMark;
  if (oneLine) return [{ start, end: span.end, text: ` ${inline(value, sheet.dialect)}` }];
  const indent = `\n${sheet.indentOf(parent)}`;
  // What follows the old value on its line is a comment, and stays on the first line.
  const end = sheet.lineEnd(span.end);
  const comment = sheet.text.slice(span.end, end).replace(/^#/, ' #');
  const [first = '', ...rest] = entry.key
    ? ['', ...underKey(value)]
    : block(value).map((line, at) => (at ? '  ' : ' ') + line);
  return [{ start, end, text: [first + comment, ...rest].join(indent) }];
}

export function removeEntry(sheet: Sheet, { parent, index }: Slot): Splice[] {
  const { start, end } = sheet.entrySpan(parent, index);
  const ownLines = (last: number): Splice => ({ start: sheet.lineStart(start), end: sheet.nextLine(last), text: '' });
  if (!parent.flow) {
    if (sheet.beginsLine(start)) return [ownLines(end)];
    const lineEnd = sheet.lineEnd(end);
    return [{ start, end: lineEnd + sheet.match(/\s*/y, lineEnd).length, text: '' }];
  }
  const comma = sheet.match(/(?:\s|#.*\r?\n)*, */y, end);
  const last = end + comma.length;
  const alone = sheet.beginsLine(start) && /^\s*(?:#|$)/.test(sheet.text.slice(last, sheet.lineEnd(last)));
  const removal = alone ? ownLines(last) : { start, end: last, text: '' };
  if (comma || index === 0) return [removal];
  // JSON allows no comma after the new last entry.
  const previousEnd = sheet.entrySpan(parent, index - 1).end;
  const before = previousEnd + sheet.match(/(?:\s|#.*\r?\n)*/y, previousEnd).length;
  return [
    removal,
    { start: before, end: before + sheet.match(alone ? /,/y : /,(?: +(?!\s|#))?/y, before).length, text: '' },
  ];
}

function inPlace(sheet: Sheet, { entry: { value: old } }: Slot, span: Span, value: unknown): string {
  if (isScalar(old) && typeof value === 'string') {
    if (old.style === 'double') return JSON.stringify(value);
    if (old.style === 'single' && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
    const written = old.style === 'block' && asBlockScalar(value, sheet.text.slice(span.start, span.end));
    if (written) return written;
  }
  const text = inline(value, sheet.dialect);
  if (span.end > span.start) return text;
  return (sheet.text[span.start - 1] === ' ' ? '' : ' ') + text + (sheet.text[span.end] === '#' ? ' ' : '');
}

/** A literal block with the indentation and the header's comment of the old one; undefined for what no block can hold. */
function asBlockScalar(value: string, old: string): string | undefined {
  const indent = /\n( +)\S/.exec(old)?.[1];
  // Leading spaces and trailing empty lines would take indicators that depend on the lines around the block.
  if (!indent || !/^\n*\S/.test(value) || /\n[^\S\n]*\n$|\n[^\S\n]+$|[^\P{Cc}\n\t]/u.test(value)) return undefined;
  const comment = /^\S+([ \t]+#[^\r\n]*)/.exec(old)?.[1] ?? '';
  return `${value.endsWith('\n') ? '|' : '|-'}${comment}\n${value.replace(/\n$/, '').replace(/^(?=.)/gm, indent)}`;
}
