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
  const schedule = readSchedule(text);
  return typeof schedule === 'string' ? null : schedule;
}

/** Why the API server refuses a schedule, in the words of its parser. */
export function scheduleFault(text: string): string | undefined {
  const schedule = readSchedule(text);
  return typeof schedule === 'string' ? schedule : undefined;
}

function readSchedule(text: string): Schedule | string {
  const bare = text.replace(/^(CRON_)?TZ=\S+/, '').trim();
  const every = /^@every (.*)/.exec(bare)?.[1];
  if (every && DURATION_PATTERN.test(every)) return (time) => time + Math.max(1000, parseDuration(every));
  if (bare.startsWith('@') && !MACROS.has(bare)) return `unrecognized descriptor: ${bare}`;
  const words = (MACROS.get(bare) ?? bare).split(/\s+/);
  if (words.length !== FIELDS.length) return `expected exactly 5 fields, found ${words.length}: [${words.join(' ')}]`;
  const fields = FIELDS.map((field, index) => valuesOf(words[index] ?? '', field));
  const fault = fields.find((values) => typeof values === 'string');
  if (fault) return fault;
  const [minutes = [], hours = [], days = [], months = [], weekdays = []] = fields as number[][];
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

/** The values that a field names, or what is wrong with it. */
function valuesOf(word: string, { min, max, names }: (typeof FIELDS)[number]): number[] | string {
  const unnamed = (part: string): string => {
    const named = part ? names.split(' ').indexOf(part.toLowerCase()) : -1;
    return named < 0 ? part : `${min + named}`;
  };
  const values = new Set<number>();
  for (const term of word.split(',').filter(Boolean)) {
    const [span = '', step, ...slashes] = term.split('/');
    const ends = /^[*?](?:-|$)/.test(span) ? [`${min}`, `${max}`] : span.split('-').map(unnamed);
    const bad = [...ends, step ?? '1'].find((part) => !/^\d+$/.test(part));
    if (bad !== undefined) return `failed to parse int from ${bad}: strconv.Atoi: parsing "${bad}": invalid syntax`;
    if (ends.length > 2) return `too many hyphens: ${term}`;
    if (slashes.length > 0) return `too many slashes: ${term}`;
    const [first = min, last = step === undefined ? first : max] = ends.map(Number);
    const stride = Number(step ?? 1);
    if (first < min) return `beginning of range (${first}) below minimum (${min}): ${term}`;
    if (last > max) return `end of range (${last}) above maximum (${max}): ${term}`;
    if (first > last) return `beginning of range (${first}) beyond end of range (${last}): ${term}`;
    if (stride === 0) return `step of range should be a positive number: ${term}`;
    for (let value = first; value <= last; value += stride) values.add(value);
  }
  return [...values];
}
