import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quickTree } from './quick-syntax.ts';
import { parseTree } from './syntax.ts';

/** Where a block collection ends is not compared: the full parser takes in the comments after it, and spans use neither. */
function comparable(tree) {
  return JSON.parse(
    JSON.stringify(tree, (_, node) => (node?.flow === false ? { ...node, range: node.range[0] } : node)),
  );
}

function expectSameTree(source) {
  expect(comparable(quickTree(source) ?? null), source).toEqual(comparable(parseTree(source, 0, false)));
}

test('the examples get the same tree from both parsers', () => {
  const documents = readdirSync('content/examples').flatMap((name) =>
    readFileSync(`content/examples/${name}`, 'utf8').split(/^(?=---)/m),
  );
  const quick = documents.filter(quickTree);
  expect(quick.length).toBeGreaterThan(0.95 * documents.length);
  quick.forEach(expectSameTree);
});

test.each([
  'a:\nb:  # empty\nc: {}\nd: [[], {e: }, "f" , ] # g\n',
  '---\n# note\n- \n- - a\n  -\n  # note\n  - b: 1\n    c: 2',
  'a: | # header\n  one\n\n  two\n\n  \nb: >-\n  three\n  four\nc:\n  |2\n   five\n',
  `a: 'it''s\n  long'\nb: "\\u00e9\\\n  \\n"\nc: plain\n  and more\n`,
  '{\n  "a": [1, 2],\n  "b":{"c":null}\n}\n',
])('takes %j', expectSameTree);

test.each([
  '',
  'a',
  'a: &x 1\nb: *x',
  'a: !!str 1',
  '? a\n: 1',
  '[a: 1]',
  '{a}',
  'a: 1\r\n',
  'a: |+\n  b\n\n',
  'a: |\n  b\n   ',
  'a: "\\\n\n b"',
  'a: [1',
  'a: 1\n---\nb: 2',
  'a:\n- "b"c:',
  ' ---\n-',
  `${'a'.repeat(2000)}: 1`,
  `${'['.repeat(60)}${']'.repeat(60)}`,
])('leaves %j to the full parser', (source) => {
  expect(quickTree(source)).toBeUndefined();
});

test('whatever it takes, the full parser takes and reads alike', () => {
  const pieces = ['a', ': ', ':', '- ', '\n', '\n  ', ' ', ' # c', ', ', '"x"', '? ', '\nk: ', '\n  k: ', '\n- '];
  const piece = fc.constantFrom(...pieces, '|\n  t\n', '>-\n  t\n\n', ...'[]{}"\'|\\');
  const source = fc.array(piece, { maxLength: 8 }).map((parts) => `k: ${parts.join('')}`);
  fc.assert(fc.property(source.filter(quickTree), expectSameTree), { numRuns: 500 });
});
