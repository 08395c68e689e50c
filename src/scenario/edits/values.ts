import { keysWithin } from '../input/nodes.ts';
import { isCollection, isMap, isSeq, type Tree } from '../input/tree.ts';
import { ValueReader } from '../input/values.ts';
import { type Key, pathTo, type SourcePath } from '../model/source.ts';
import { isPlain, nest, type Plain, valueAt, withValue } from '../plain.ts';
import { addItem, addKey, removeEntry, replaceEntry } from './entries.ts';
import { block, inline } from './render.ts';
import { insertion, Sheet } from './sheet.ts';

/** Rewrites that keep the meaning of a document and make room for an edit. */

/** Writes out the aliases that point into `node` from elsewhere, so that it can go; undefined when there are none. */
function detachAliases(sheet: Sheet, node: Tree | null): string | undefined {
  if (!node) return undefined;
  const inside = ({ range }: Tree): boolean => range[0] >= node.range[0] && range[1] <= node.range[1];
  const aliases = [...sheet.document.targets].filter(([alias, target]) => inside(target) && !inside(alias));
  if (aliases.length === 0) return undefined;
  const reader = new ValueReader(0, sheet.document.shellEscaped ?? false, { aliased: 0, warnings: [] });
  reader.read(sheet.document.root);
  return sheet.apply(
    ...aliases.map(([alias]) => ({
      ...sheet.span({ value: alias }),
      text: inline(reader.read(alias), sheet.dialect),
    })),
  );
}

/** Turns a container, a list of containers or a spec into the object that it is played as, keeping its lines. */
function wrapFragment(sheet: Sheet): string {
  const { root, prefix = [], value, start } = sheet.document;
  const { apiVersion, kind, metadata } = value as Plain;
  const around = { apiVersion, kind, metadata, ...(nest(prefix, 'FRAGMENT') as Plain) };
  const span = sheet.span({ value: root });
  if (!isCollection(root) || root.flow) {
    const [before = '', after = ''] = inline(around, sheet.dialect).split(/"?FRAGMENT"?/);
    return sheet.apply(insertion(span.start, before), insertion(span.end, after));
  }
  const indent = sheet.indentOf(root);
  const head = [
    '',
    ...block({ apiVersion, kind, metadata }),
    'spec:',
    ...(prefix.length > 1 ? [`  ${prefix[1]}:`] : []),
  ];
  const isItem = prefix.length > 2;
  const body = sheet.text.slice(span.start, span.end).replace(/\n(?=[^\r\n])/g, isItem ? '\n    ' : '\n  ');
  return sheet.apply(
    { ...span, text: `  ${isItem ? '- ' : ''}${body}` },
    insertion(Math.max(start, sheet.lineStart(span.start)), `${head.join(`\n${indent}`).slice(1)}\n`),
  );
}

/**
 * Edits that splice the text, so that comments and layout stay. Paths are those of `readScenario`. Each throws an Error
 * with a message for the user when the text is not YAML.
 */

/** The value at `path` as it is written, before any default. */
export function getValue(text: string, [index, ...keys]: SourcePath): unknown {
  return valueAt(new Sheet(text, index).document.value, keys);
}

/** Sets a value, making the maps and lists above it that are missing. `undefined` removes it. */
export function setValue(text: string, path: SourcePath, value: unknown): string {
  if (value === undefined) return removeValue(text, path);
  const [index, ...keys] = path;
  const sheet = new Sheet(text, index);
  const { document } = sheet;
  const old = valueAt(document.value, keys);
  if (JSON.stringify(old) === JSON.stringify(value)) return text;
  const inner = keysWithin(document, keys);
  if (!inner) return setValue(unfold(sheet, index), path, value);

  const slots = sheet.walk(inner);
  const slot = slots.at(-1);
  const node = slot ? slot.entry.value : document.root;
  const next = inner[slots.length];
  // Where the path leaves what is written, as at an alias, the rest is written out from the document's value.
  const changedAt = (depth: number): unknown =>
    valueAt(withValue(document.value, keys, value), keys.slice(0, keys.length - inner.length + depth));
  if (next === undefined) {
    const alike = isMap(node) ? isPlain(value) : isSeq(node) && Array.isArray(value);
    if (alike && isCollection(node) && node.items.length > 0)
      return setEach(text, path, old as object, value as object);
  } else if (isCollection(node) && (node.items.length > 0 || !slot)) {
    if (isMap(node)) return sheet.apply(addKey(sheet, node, String(next), changedAt(slots.length + 1)));
    return sheet.apply(
      addItem(sheet, node, node.items.length, withValue(undefined, inner.slice(slots.length + 1), value)),
    );
  }
  if (!slot) throw new Error('This document is not a map, so it has no fields to set.');
  const detached = detachAliases(sheet, node);
  return detached
    ? setValue(detached, path, value)
    : sheet.apply(...replaceEntry(sheet, slot, changedAt(slots.length)));
}

/** Removes a key or a list's item. A path that is not there changes nothing. */
export function removeValue(text: string, path: SourcePath): string {
  const [index, ...keys] = path;
  const sheet = new Sheet(text, index);
  const key = keys.at(-1);
  if (key === undefined || valueAt(sheet.document.value, keys) === undefined) return text;
  const inner = keysWithin(sheet.document, keys);
  if (!inner?.length) return removeValue(unfold(sheet, index), path);

  const slots = sheet.walk(inner);
  const slot = slots[inner.length - 1];
  const rest = without(valueAt(sheet.document.value, keys.slice(0, -1)), key);
  const owner = slots[inner.length - 2];
  const detached = detachAliases(sheet, slot?.entry.value ?? null);
  if (detached) return removeValue(detached, path);
  if (!slot) {
    // A key that a merge brings in cannot be taken out here, but a null in its place counts as absent.
    return isMap(owner?.entry.value) || inner.length === 1
      ? setValue(text, path, null)
      : setValue(text, pathTo([index], ...keys.slice(0, -1)), rest);
  }
  if (slot.parent.items.length === 1 && !slot.parent.flow && owner) {
    const unshared = detachAliases(sheet, slot.parent);
    return unshared ? removeValue(unshared, path) : sheet.apply(...replaceEntry(sheet, owner, rest));
  }
  const removed = sheet.apply(...removeEntry(sheet, slot));
  // A duplicate key or a merge may show another value now.
  return isMap(slot.parent) && slot.parent.items.length > 1 && !sheet.document.prefix
    ? removeValue(removed, path)
    : removed;
}

/** Puts an item in the list at `listPath`, last unless `index` is given. Makes the list if it is missing. */
export function insertItem(text: string, listPath: SourcePath, value: unknown, index = Infinity): string {
  const [documentIndex, ...keys] = listPath;
  const sheet = new Sheet(text, documentIndex);
  const inner = keysWithin(sheet.document, keys);
  if (!inner) return insertItem(unfold(sheet, documentIndex), listPath, value, index);
  const list = inner.length === 0 ? sheet.document.root : sheet.walk(inner)[inner.length - 1]?.entry.value;
  if (isSeq(list) && list.items.length > 0)
    return sheet.apply(addItem(sheet, list, Math.min(index, list.items.length), value));
  const items = valueAt(sheet.document.value, keys);
  return setValue(text, listPath, Array.isArray(items) ? items.toSpliced(index, 0, value) : [value]);
}

/** Puts an object in a document of its own, after the one at `index`. */
export function addDocument(text: string, index: number, value: object): string {
  const sheet = new Sheet(text, index);
  const { root } = sheet.document;
  const indent = isCollection(root) && !root.flow ? sheet.indentOf(root) : '';
  const lines = ['---', ...(sheet.dialect === 'yaml' ? block(value) : [inline(value, sheet.dialect)])];
  const end = sheet.lineEnd(sheet.span({ value: root }).end);
  return sheet.apply(insertion(end, lines.map((line) => `\n${indent}${line}`).join('')));
}

/** Changes a collection entry by entry, which keeps the comments inside it. */
function setEach(text: string, path: SourcePath, old: object, value: object): string {
  const keysOf = (collection: object): Key[] =>
    Array.isArray(collection) ? [...collection.keys()] : Object.keys(collection);
  const changed = keysOf(value).reduce<string>((edited, key) => {
    const item = valueAt(value, [key]);
    return JSON.stringify(item) === JSON.stringify(valueAt(old, [key]))
      ? edited
      : setValue(edited, pathTo(path, key), item);
  }, text);
  const gone = keysOf(old).filter((key) => !Object.hasOwn(value, key));
  return gone.reduceRight<string>((edited, key) => removeValue(edited, pathTo(path, key)), changed);
}

/** Makes a fragment a whole object, stand-ins included, for an edit that lies outside it. */
function unfold(sheet: Sheet, index: number): string {
  return setValue(wrapFragment(sheet), [index], sheet.document.value);
}

function without(collection: unknown, key: Key): unknown {
  if (Array.isArray(collection)) return collection.toSpliced(Number(key), 1);
  return Object.fromEntries(Object.entries(collection as object).filter(([name]) => name !== key));
}
