import type { Behaviour, UsageCurve } from '../../../scenario/format/behaviour.ts';

export const DAY = 86_400_000;

export function curveOf(written: Behaviour['memory']): UsageCurve {
  return typeof written === 'object' ? written : { base: written ?? 0 };
}

function daily({ base, dailyPeak = base }: UsageCurve, time: number): number {
  // A smoothed triangle: Math.cos may differ in its last digit from one JavaScript engine to the next.
  const rise = 1 - Math.abs((2 * (time % DAY)) / DAY - 1);
  return base + (dailyPeak - base) * rise * rise * (3 - 2 * rise);
}

/**
 * An upper bound of what a run that began at `start` uses between two times, which is exact when they are the same.
 * Each spike begins a whole `every` into the run.
 */
export function peakUsage(curve: UsageCurve, start: number, from: number, to = from): number {
  const { spike, leak, base, dailyPeak = base } = curve;
  const turns = Math.floor((2 * from) / DAY) !== Math.floor((2 * to) / DAY);
  let level = turns ? Math.max(base, dailyPeak) : Math.max(daily(curve, from), daily(curve, to));
  if (spike && to - start >= spike.every) {
    const latest = to - ((to - start) % spike.every);
    if (spike.for > 0 && from < latest + spike.for) level = Math.max(level, spike.to);
  }
  return level + (leak ? (leak.by * Math.max(0, to - start)) / leak.every : 0);
}

/** The first millisecond in a span at which `peak` passes the limit. */
export function firstExcess(
  peak: (from: number, to: number) => number,
  limit: number,
  from: number,
  to: number,
): number | undefined {
  if (peak(from, to) <= limit) return undefined;
  if (from >= to) return from;
  const middle = Math.floor((from + to) / 2);
  return firstExcess(peak, limit, from, middle) ?? firstExcess(peak, limit, middle + 1, to);
}
