import type { Key } from './model/source.ts';

/** A map of parsed YAML or JSON. */
export type Plain = Record<string, unknown>;

export function isPlain(value: unknown): value is Plain {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, keys: readonly Key[]): unknown {
  let value = root;
  for (const key of keys) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<Key, unknown>)[key];
  }
  return value;
}

/** `value` inside the maps and lists that `keys` lead through. */
export function nest(keys: readonly Key[], value: unknown): unknown {
  return keys.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** A copy of `root` with `value` at `keys`; only the maps and lists on the way are copied. */
export function withValue(root: unknown, keys: readonly Key[], value: unknown): unknown {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  const inner = withValue(valueAt(root, [key]), rest, value);
  if (typeof key === 'number') return Array.isArray(root) ? root.toSpliced(key, 1, inner) : [inner];
  return { ...(isPlain(root) ? root : {}), [key]: inner };
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Name>(items: Iterable<Item>, nameOf: (item: Item) => Name): Map<Name, [Item, ...Item[]]> {
  const groups = new Map<Name, [Item, ...Item[]]>();
  for (const item of items) {
    const name = nameOf(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

/** A copy with one more item. Unlike a push or a spread, it keeps no room for a further sixteen. */
export function appended<Item>(items: readonly Item[], item: Item): Item[] {
  return items.length === 0 ? [item] : items.toSpliced(items.length, 0, item);
}

/** As `map`, whose arrays change their kind once V8 has optimized the caller. That undoes the optimizing of all who read them. */
export function mapped<Item, Result>(items: readonly Item[], resultOf: (item: Item) => Result): Result[] {
  const results: unknown[] = items.slice();
  for (let index = 0; index < items.length; index++) results[index] = resultOf(items[index] as Item);
  return results as Result[];
}
