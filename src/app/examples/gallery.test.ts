import { expect, test } from 'vitest';
import { simulate } from '../../engine/simulate.ts';
import { EXAMPLES, searchExamples } from './gallery.ts';

test.each(EXAMPLES)('$name has a title and a description, and runs', ({ title, description, text }) => {
  const trace = simulate(text);
  expect(trace.errors).toEqual([]);
  expect(trace.pods).not.toEqual([]);
  expect(trace.title).toBe(title);
  expect(description).not.toBe('');
});

test.each([
  ['crashloopbackoff', 'restart-crash-loop'],
  ['exit code 137', 'stop-pid1-ignores-sigterm'],
  ['my Job never ends!', 'job-never-ends'],
  ['failureThreshold', 'probe-liveness-kills-slow-start'],
])('searching for "%s" finds %s', (query, name) => {
  const found = searchExamples(query).map((example) => example.name);
  expect(found).toContain(name);
  expect(found.length).toBeLessThan(EXAMPLES.length);
});

test('a word that is nowhere finds nothing', () => {
  expect(searchExamples('zeppelin')).toEqual([]);
});
