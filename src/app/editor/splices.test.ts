import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splicesBetween } from './splices.ts';

test('two distant changes leave the lines between them alone', () => {
  expect(splicesBetween('a: 1\nb: 2\nc: 3\n', 'a: 7\nb: 2\nc: 30\n')).toEqual([
    { start: 3, end: 4, text: '7' },
    { start: 14, end: 14, text: '0' },
  ]);
});

test('the splices turn any text into any other, and never cut a CRLF or an emoji', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\r\n', '😀', '😁'), size: 'medium' });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const splices = splicesBetween(before, after);
      const apply = (result: string, { start, end, text }: (typeof splices)[0]) =>
        result.slice(0, start) + text + result.slice(end);
      expect(splices.reduceRight(apply, before)).toBe(after);
      for (const at of splices.flatMap(({ start, end }) => [start, end])) {
        expect(before.charAt(at)).not.toMatch(/[\n\udc00-\udfff]/);
      }
    }),
  );
});
