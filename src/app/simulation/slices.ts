/** A piece of one of a result's long lists. */
export type Slice = [key: string, items: unknown[]];

/** How many items of a trace's long lists make a piece: about a hundred kilobytes. */
const PIECES: Record<string, number> = { pods: 15, nodes: 300, entries: 500 };
const OTHER_PIECE = 100;

/** Takes the long lists out of a result. The page reads one piece while the worker writes the next, and hears keys in between. */
export function cutUp<Result>(result: Result): { rest: Result; slices: Slice[] } {
  const slices: Slice[] = [];
  let rest = result;
  for (const [key, list] of Array.isArray(result) ? [] : Object.entries(result ?? {})) {
    const size = PIECES[key] ?? OTHER_PIECE;
    if (!Array.isArray(list) || list.length <= size) continue;
    rest = { ...rest, [key]: [] };
    for (let from = 0; from < list.length; from += size) slices.push([key, list.slice(from, from + size)]);
  }
  return { rest, slices };
}

/** A message gives every use of a string a copy of its own. They are half of a trace, and the garbage collector pauses the page for each. */
export function shareStrings(value: unknown, known: Map<string, string>): void {
  if (Array.isArray(value)) return value.forEach((item) => shareStrings(item, known));
  if (typeof value !== 'object') return;
  const fields = value as Record<string, unknown>;
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === 'object') shareStrings(field, known);
    if (typeof field !== 'string') continue;
    const first = known.get(field);
    if (first === undefined) known.set(field, field);
    else fields[key] = first;
  }
}

export function putTogether<Result>(rest: Result, slices: readonly Slice[]): Result {
  for (const [key, items] of slices) (rest as Record<string, unknown[]>)[key]?.push(...items);
  return rest;
}
