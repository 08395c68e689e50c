interface Bounds {
  min: number;
  max: number;
  names?: string[];
}

const FIELDS: Bounds[] = [
  { min: 0, max: 59 },
  { min: 0, max: 23 },
  { min: 1, max: 31 },
  { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];
const DESCRIPTOR = /^@(?:yearly|annually|monthly|weekly|daily|midnight|hourly|every (?:\d+(?:\.\d+)?(?:ms|s|m|h))+)$/;

/** Why the API server refuses a schedule, in the words of robfig/cron's parser, which is stricter than most. */
export function scheduleFault(written: string): string | undefined {
  const schedule = written.replace(/^(?:CRON_)?TZ=\S+ +/, '');
  if (schedule.startsWith('@')) return DESCRIPTOR.test(schedule) ? undefined : `unrecognized descriptor: ${schedule}`;
  const fields = schedule.trim().split(/\s+/);
  if (fields.length !== FIELDS.length)
    return `expected exactly 5 fields, found ${fields.length}: [${fields.join(' ')}]`;
  return FIELDS.flatMap((bounds, index) =>
    (fields[index]?.split(',') ?? []).filter(Boolean).map((range) => rangeFault(range, bounds)),
  ).find(Boolean);
}

function rangeFault(range: string, { min, max, names = [] }: Bounds): string | undefined {
  const [span = '', step, ...slashes] = range.split('/');
  const ends = /^[*?](?:-|$)/.test(span) ? [`${min}`, `${max}`] : span.split('-');
  const numbers = ends.map((end) =>
    names.includes(end.toLowerCase()) ? `${names.indexOf(end.toLowerCase()) + min}` : end,
  );
  const unreadable = [...numbers, step ?? '1'].find((number) => !/^\d+$/.test(number));
  if (unreadable !== undefined) {
    return `failed to parse int from ${unreadable}: strconv.Atoi: parsing "${unreadable}": invalid syntax`;
  }
  if (ends.length > 2) return `too many hyphens: ${range}`;
  if (slashes.length > 0) return `too many slashes: ${range}`;
  const [start = min, end = step === undefined ? start : max] = numbers.map(Number);
  if (start < min) return `beginning of range (${start}) below minimum (${min}): ${range}`;
  if (end > max) return `end of range (${end}) above maximum (${max}): ${range}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${range}`;
  return Number(step) === 0 ? `step of range should be a positive number: ${range}` : undefined;
}
