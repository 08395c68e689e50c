import { expect, test } from 'vitest';
import { parseSchedule } from './schedule.ts';

const THURSDAY = Date.UTC(2026, 0, 1, 12, 0);

test.each([
  ['*/15 * * * *', '2026-01-01T12:15'],
  ['5/20 9-17/4 * * *', '2026-01-01T13:05'],
  ['0 3 ? * MON-wed', '2026-01-05T03:00'],
  ['0 0 13 * fri', '2026-01-02T00:00'],
  ['0 0 */2 * 1', '2026-01-03T00:00'],
  ['0 0 29 feb *', '2028-02-29T00:00'],
  ['@weekly', '2026-01-04T00:00'],
  ['@every 1h30m', '2026-01-01T13:30'],
])('%s next comes at %s', (text, time) => {
  expect(parseSchedule(text)?.(THURSDAY)).toBe(Date.parse(`${time}Z`));
});

test('a day that no month has never comes', () => {
  expect(parseSchedule('0 0 31 2 *')?.(THURSDAY)).toBe(Infinity);
});

test.each(['', '* * * *', '* * * * * *', '60 * * * *', '* * * * 7', '*/0 * * * *', '5-1 * * * *', '@often'])(
  '"%s" is no schedule',
  (text) => {
    expect(parseSchedule(text)).toBeNull();
  },
);
