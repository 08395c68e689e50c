import { expect, test } from 'vitest';
import { cutUp, putTogether, shareStrings } from './slices.ts';

const long = Array.from({ length: 4321 }, (_, id) => ({ id }));

test('long lists travel in pieces and arrive whole', () => {
  const result = { title: 'x', pods: long, jobs: [1, 2], entries: long.slice(0, 501) };
  const { rest, slices } = structuredClone(cutUp(result));
  expect(rest).toEqual({ ...result, pods: [], entries: [] });
  const longest = (list: string) => Math.max(...slices.map(([key, items]) => (key === list ? items.length : 0)));
  expect(longest('pods')).toBeLessThan(long.length / 30);
  expect(longest('entries')).toBeLessThan(501);
  expect(putTogether(rest, slices)).toEqual(result);
});

test.each([[null], [undefined], ['text'], [long]])('any other result is left as it is', (result) => {
  expect(cutUp(result)).toEqual({ rest: result, slices: [] });
});

test('sharing strings keeps each once, and changes no value', () => {
  const pods = [0, 1].map((at) => ({ at, node: null, rows: [{ status: 'Running', ready: '' }], name: `web-${at}` }));
  const [copy, known] = [structuredClone(pods), new Map()];
  shareStrings(copy, known);
  expect(copy).toEqual(pods);
  expect([...known.keys()]).toEqual(['Running', '', 'web-0', 'web-1']);
});
