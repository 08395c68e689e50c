import type { Key } from '../model/source.ts';
import type { SourceDocument } from './documents.ts';
import { resolveKey } from './scalars.ts';
import type { Span } from './decoration.ts';
import { isAlias, isMap, isScalar, isSeq, type Mapping, type Pair, type Tree } from './tree.ts';

/** A value in the tree, with its key when it stands in a map. */
export interface Entry {
  key?: Tree;
  value: Tree | null;
}

export function keyName({ key }: Entry): string | undefined {
  return isScalar(key) ? key.source : undefined;
}

/** Whether an entry is the one that a path calls `key`, which for `on:` may be "true". */
export function hasKey(entry: Entry, key: string): boolean {
  const name = keyName(entry);
  return name === key || (name !== undefined && isScalar(entry.key) && resolveKey(name, entry.key.style) === key);
}

/** `keys` from the root of a fragment; undefined when they lead to a part that the fragment lacks. */
export function keysWithin({ prefix = [] }: SourceDocument, keys: readonly Key[]): Key[] | undefined {
  return prefix.every((key, index) => keys[index] === key) ? keys.slice(prefix.length) : undefined;
}

/** The entry at `keys` or at their longest beginning that exists, through aliases and merge keys. */
export function nearestEntry(document: SourceDocument, keys: readonly Key[]): Entry {
  let entry: Entry = { value: document.root };
  for (const key of keysWithin(document, keys) ?? []) {
    const child = childOf(document, entry.value, key);
    if (!child) break;
    entry = child;
  }
  return entry;
}

/** From an entry's key to the last character of its value, in positions of the text. */
export function spanOf(document: SourceDocument, { key, value }: Entry): Span {
  const first = key ?? value;
  if (!first) return { start: document.start, end: document.start };
  return {
    start: Math.max(document.start, document.offset + first.range[0]),
    end: document.offset + contentEnd({ key: first, value }),
  };
}

/** The range of a block collection takes in the comments after it, so the end is that of its last entry. */
function contentEnd({ key, value }: Entry): number {
  if (isMap(value) && !value.flow) return contentEnd(value.items.at(-1) ?? { value: null });
  if (isSeq(value) && !value.flow) return contentEnd({ value: value.items.at(-1) ?? null });
  return (value ?? key)?.range[1] ?? 0;
}

function childOf(document: SourceDocument, parent: Tree | null, key: Key): Entry | undefined {
  const node = isAlias(parent) ? document.targets.get(parent) : parent;
  if (isMap(node)) return entryOf(document, node, String(key));
  const item = isSeq(node) && typeof key === 'number' ? node.items[key] : undefined;
  return item && { value: item };
}

function entryOf(document: SourceDocument, map: Mapping, key: string): Entry | undefined {
  for (let index = map.items.length - 1; index >= 0; index--) {
    const pair = map.items[index] as Pair;
    if (hasKey(pair, key)) return pair;
    if (keyName(pair) !== '<<') continue;
    for (const source of isSeq(pair.value) ? pair.value.items : [pair.value]) {
      const merged = childOf(document, source, key);
      if (merged) return merged;
    }
  }
  return undefined;
}
