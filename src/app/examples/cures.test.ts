import { expect, test } from 'vitest';
import { summarize } from '../../analysis/summary/summarize.ts';
import { simulate } from '../../engine/simulate.ts';
import { compareWithCure, cureOf } from './cures.ts';
import { EXAMPLES } from './gallery.ts';

const cured = EXAMPLES.filter(({ text }) => cureOf(text));

test('every cure belongs to an example', () => {
  expect(cured).toHaveLength(Object.keys(import.meta.glob('../../../content/cures/*.yaml')).length);
});

test.each(cured)('the cure of $name runs, has a title and changes the outcome', ({ text }) => {
  const cure = cureOf(text)!;
  const trace = simulate(cure);
  expect(trace.errors).toEqual([]);
  expect(compareWithCure(text, cure)).toMatchObject({ title: `The cure: ${trace.title}` });
  expect(summarize(trace).text).not.toBe(summarize(simulate(text)).text);
});

test('other text has none', () => {
  expect(cureOf('kind: Pod')).toBeUndefined();
});
