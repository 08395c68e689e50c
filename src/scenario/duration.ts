const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
const LARGEST_FIRST = Object.entries(UNITS).map(([unit, size]) => ({ unit, size }));
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/g;

export const DURATION_PATTERN = /^(\d+(\.\d+)?(ms|s|m|h|d))+$/;

/** Milliseconds in `500ms`, `90s`, `1h30m` or `8d`. The text must match `DURATION_PATTERN`. */
export function parseDuration(text: string): number {
  let total = 0;
  for (const [, amount, unit] of text.matchAll(PART)) total += Number(amount) * UNITS[unit as keyof typeof UNITS];
  return Math.round(total);
}

/** The inverse of `parseDuration`, for text that is written into a scenario. */
export function writeDuration(ms: number): string {
  if (ms < 120_000) return `${Math.round(ms) / 1000}s`;
  return split(ms)
    .map(([amount, unit]) => `${amount}${unit}`)
    .join('');
}

/** A time or a length for people: `2.5 s`, `90 s`, `5 min 10 s`, `2 d 3 h`. */
export function formatDuration(ms: number): string {
  if (ms < 120_000) return `${ms > 0 && ms < 100 ? Math.round(ms / 10) / 100 : Math.round(ms / 100) / 10} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min${seconds % 60 ? ` ${seconds % 60} s` : ''}`;
  return split(seconds * 1000)
    .slice(0, 2)
    .map(([amount, unit]) => `${amount} ${unit === 'm' ? 'min' : unit}`)
    .join(' ');
}

/** `formatDuration` for the trace's unit. */
export function formatSeconds(seconds: number): string {
  return formatDuration(seconds * 1000);
}

function split(ms: number): [amount: number, unit: string][] {
  const parts: [number, string][] = [];
  let rest = Math.round(ms);
  for (const { unit, size } of LARGEST_FIRST) {
    if (rest >= size) parts.push([Math.floor(rest / size), unit]);
    rest %= size;
  }
  return parts;
}
