import type { Key } from '../model/source.ts';

/** `keys`, and the keys of every value below `value`. */
export function pathsIn(value: unknown, keys: Key[]): Key[][] {
  if (typeof value !== 'object' || value === null) return [keys];
  const children = Object.entries(value).flatMap(([key, item]) =>
    pathsIn(item, [...keys, Array.isArray(value) ? Number(key) : key]),
  );
  return [keys, ...children];
}
