import { isCollection, isMap } from 'yaml';
import { keyName } from '../input/nodes.ts';
import { block, dashed, fitsOneLine, inline, renderKey } from './render.ts';
import { type Collection, entriesIn, insertion, type Sheet, type Splice } from './sheet.ts';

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
