import { expect, test } from 'vitest';
import TEMPLATE from '../../../content/workshop.yaml?raw';
import { call } from '../testing/call.ts';

test('a sound workshop passes, lesson by lesson', async () => {
  const { code, out } = await call(['check', '-'], TEMPLATE);
  expect(out).toContain('met: Lesson slow-start');
  expect(code).toBe(0);
});

test('a solution that does not pass fails the check at its line', async () => {
  const { code, out } = await call(
    ['check', '-', '--json'],
    TEMPLATE.replace('failureThreshold: 9', 'failureThreshold: 1'),
  );
  const line = TEMPLATE.split('\n').indexOf('    solution: |') + 1;
  expect(JSON.parse(out).findings).toMatchObject([{ id: 'lesson', severity: 'error', line }]);
  expect(code).toBe(1);
});

test('a malformed workshop is refused', async () => {
  const { code, err } = await call(['check', '-'], TEMPLATE.replace('unlock:', 'unlok:'));
  expect(err).toContain('Did you mean "unlock"?');
  expect(code).toBe(2);
});
