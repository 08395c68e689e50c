/** A CronJob's schedule, as robfig/cron reads it for Kubernetes. Times are milliseconds since 1970, in UTC. */
import { DURATION_PATTERN, parseDuration } from './duration.ts';

/** The first scheduled time after `time`; Infinity if there is none. */
export type Schedule = (time: number) => number;

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
/** The gap between two leap days can be eight years. */
const HORIZON = 9 * 366 * DAY;

const MACROS = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
]);

const FIELDS = [
  { min: 0, max: 59, names: '' },
  { min: 0, max: 23, names: '' },
  { min: 1, max: 31, names: '' },
  { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { min: 0, max: 6, names: 'sun mon tue wed thu fri sat' },
];

/** Null when the text is no schedule. */
export function parseSchedule(text: string): Schedule | null {
  const bare = text.replace(/^(CRON_)?TZ=\S+/, '').trim();
  const every = /^@every (.*)/.exec(bare)?.[1];
  if (every) return DURATION_PATTERN.test(every) ? (time) => time + Math.max(1000, parseDuration(every)) : null;
  const words = (MACROS.get(bare) ?? bare).split(/\s+/);
  const [minutes, hours, days, months, weekdays] = FIELDS.map((field, index) => valuesOf(words[index] ?? '', field));
  if (words.length !== FIELDS.length || !minutes || !hours || !days || !months || !weekdays) return null;
  // When both day fields are restricted, either may match.
  const needsBoth = [words[2], words[4]].some((word) => /(^|,)[*?](\/1)?(,|$)/.test(word ?? ''));
  const isDue = (date: Date): boolean => {
    const [day, weekday] = [days.includes(date.getUTCDate()), weekdays.includes(date.getUTCDay())];
    return months.includes(date.getUTCMonth() + 1) && (needsBoth ? day && weekday : day || weekday);
  };
  const times = hours.flatMap((hour) => minutes.map((minute) => (hour * 60 + minute) * MINUTE)).sort((a, b) => a - b);
  return (time) => {
    for (let day = time - (time % DAY); day < time + HORIZON; day += DAY) {
      const next = isDue(new Date(day)) ? times.find((offset) => day + offset > time) : undefined;
      if (next !== undefined) return day + next;
    }
    return Infinity;
  };
}

function valuesOf(word: string, { min, max, names }: (typeof FIELDS)[number]): number[] | null {
  const read = (part: string): number => {
    const named = names.split(' ').indexOf(part.toLowerCase());
    return /^\d+$/.test(part) ? Number(part) : named < 0 ? NaN : min + named;
  };
  const values = new Set<number>();
  for (const term of word.split(',')) {
    const [matched, from, to, step] = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(term) ?? [];
    const first = from ? read(from) : min;
    const last = to ? read(to) : from && !step ? first : max;
    const stride = Number(step ?? 1);
    if (!matched || !(min <= first && first <= last && last <= max && stride > 0)) return null;
    for (let value = first; value <= last; value += stride) values.add(value);
  }
  return [...values];
}
