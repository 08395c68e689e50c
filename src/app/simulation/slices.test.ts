import { expect, test } from 'vitest';
import { cutUp, putTogether } from './slices.ts';

const long = Array.from({ length: 4321 }, (_, id) => ({ id }));

test('long lists travel in pieces and arrive whole', () => {
  const result = { title: 'x', pods: long, jobs: [1, 2], entries: long.slice(0, 201) };
  const { rest, slices } = structuredClone(cutUp(result));
  expect(rest).toEqual({ ...result, pods: [], entries: [] });
  expect(Math.max(...slices.map(([, items]) => items.length))).toBeLessThan(long.length / 30);
  expect(putTogether(rest, slices)).toEqual(result);
});

test.each([[null], [undefined], ['text'], [long]])('any other result is left as it is', (result) => {
  expect(cutUp(result)).toEqual({ rest: result, slices: [] });
});
