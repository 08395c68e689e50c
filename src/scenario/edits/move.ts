import { keysWithin } from '../input/nodes.ts';
import { TextRefusal } from '../input/refusal.ts';
import { isMap } from '../input/tree.ts';
import { pathTo, type SourcePath } from '../model/source.ts';
import { Sheet, type Slot } from './sheet.ts';
import { getValue, insertItem, removeValue } from './values.ts';

/**
 * Moves a list's item, with its comments, to `index` of the same list or another; last unless an index is given. It moves
 * a container from `containers` to `initContainers`, say. A missing list is made, and one that is left empty goes.
 */
export function moveItem(text: string, itemPath: SourcePath, listPath: SourcePath, index = Infinity): string {
  const value = getValue(text, itemPath);
  if (value === undefined) return text;
  const sourceList = pathTo([itemPath[0]], ...itemPath.slice(1, -1));
  const sameList = sourceList.join('\n') === listPath.join('\n');
  const from = blockItem(text, itemPath);
  const lengthAt = (edited: string, path: SourcePath): number => [getValue(edited, path) ?? []].flat().length;

  const move = (original: string): string => {
    const removed = removeValue(original, itemPath);
    const inserted = insertItem(removed, listPath, value, index);
    return !sameList && lengthAt(inserted, sourceList) === 0 ? removeValue(inserted, sourceList) : inserted;
  };
  if (!from) return move(text);
  const moved = move(from.sheet.apply({ start: from.start, end: from.sheet.lineStart(from.dash), text: '' }));
  const newPath = pathTo(listPath, Math.min(index, lengthAt(moved, listPath) - 1));
  const to = blockItem(moved, newPath);
  if (!to) return move(text);
  const [oldIndent, newIndent] = [from.sheet.indentAt(from.dash), to.sheet.indentAt(to.dash)];
  const lines = from.sheet.text.slice(from.start, from.end).replace(new RegExp(`^${oldIndent}(?=.)`, 'gm'), newIndent);
  const verbatim = to.sheet.apply({ start: to.sheet.lineStart(to.dash), end: to.end, text: lines });
  return readsAs(verbatim, newPath, value) ? verbatim : move(text);
}

/** The lines of an item in a block list, from the comments above it. */
function blockItem(
  text: string,
  [index, ...keys]: SourcePath,
): { sheet: Sheet; start: number; dash: number; end: number } | undefined {
  const sheet = new Sheet(text, index);
  const inner = keysWithin(sheet.document, keys) ?? [];
  const slot: Slot | undefined = sheet.walk(inner)[inner.length - 1];
  if (!slot || slot.parent.flow || isMap(slot.parent)) return undefined;
  const { start: dash, end } = sheet.entrySpan(slot.parent, slot.index);
  return sheet.beginsLine(dash)
    ? { sheet, start: sheet.commentsAbove(dash), dash, end: sheet.lineEnd(end) }
    : undefined;
}

/** An alias in the item may have been carried above its anchor. */
function readsAs(text: string, path: SourcePath, value: unknown): boolean {
  try {
    return JSON.stringify(getValue(text, path)) === JSON.stringify(value);
  } catch (error) {
    if (error instanceof TextRefusal) return false;
    throw error;
  }
}
