import { expect, test } from 'vitest';
import V1 from './fixtures/progress-v1.json?raw';
import { merged, progressFile, readProgressFile, UNTOUCHED } from './progress.ts';

test('progress of the first version is read, and written back unchanged', () => {
  const lessons = readProgressFile(V1);
  expect(lessons['course/01-phases-and-init']).toEqual({
    answers: [1, 2],
    hints: [0],
    text: '# my repair\n',
    passed: true,
  });
  expect(JSON.parse(progressFile(lessons))).toEqual(JSON.parse(V1));
});

test.each([
  [V1.slice(0, 100), 'cut off'],
  ['null', 'not a file of lesson progress'],
  [V1.replace('"version": 1', '"version": 2'), 'newer Podscope'],
  [V1.replace('true', '"yes"'), 'damaged'],
])('a bad file is refused with its reason', (text, reason) => {
  expect(() => readProgressFile(text)).toThrow(reason);
});

test('an import takes nothing away', () => {
  const own = { answers: [0], hints: [1], text: 'mine', passed: true };
  expect(merged(own, UNTOUCHED)).toEqual(own);
});
