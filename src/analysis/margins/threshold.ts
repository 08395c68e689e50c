/** The largest whole value that passes, and what goes wrong at the next. */
export interface Threshold<Failure> {
  /** -1 when even 0 fails. */
  passes: number;
  /** Null when `limit` passes. */
  failure: Failure | null;
}

const GROWTH = 6;

/** Searches for the lowest threshold among several seeds. A later seed costs one trial unless it does worse. */
export function findThreshold<Seed, Failure>(
  seeds: readonly Seed[],
  limit: number,
  attempt: (seed: Seed, value: number) => Failure | null,
): Threshold<Failure> {
  let worst: Threshold<Failure> = { passes: limit, failure: null };
  for (const [index, seed] of seeds.entries()) {
    if (worst.passes < 0) break;
    if (index > 0 && !attempt(seed, worst.passes)) continue;
    const found = search(worst.passes, (value) => attempt(seed, value));
    if (found.failure) worst = found;
  }
  return worst;
}

/** Climbs from 0, since small values are both the likely ones and the cheap ones, and then halves. */
function search<Failure>(limit: number, attempt: (value: number) => Failure | null): Threshold<Failure> {
  let passes = -1;
  let fails = Infinity;
  let failure: Failure | null = null;
  while (passes < limit && passes + 1 < fails) {
    const climbed = passes < 0 ? 0 : Math.min(limit, (passes + 1) * GROWTH);
    const value: number = failure ? Math.floor((passes + fails) / 2) : climbed;
    const found = attempt(value);
    if (found) [fails, failure] = [value, found];
    else passes = value;
  }
  return { passes, failure };
}
