import { expect, test } from 'vitest';
import { runScript } from './testing/pods.ts';
import { TRANSCRIPTS } from './testing/transcripts.ts';

test.each(TRANSCRIPTS)('$shell: $script', ({ shell, script, output, exitCode }) => {
  const { lines, run } = runScript(script, { shell, container: { workingDir: '/tmp' } });
  expect(lines).toEqual(output === '' ? [] : output.replace(/\n$/, '').split('\n'));
  expect(run.exitCode).toBe(exitCode);
});
