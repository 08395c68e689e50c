import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runScript } from './testing/pods.ts';
import { TRANSCRIPTS } from './testing/transcripts.ts';

const tokensOf = (script: string) => script.match(/\w+|\s+|./g)!;
const tokens = [
  ...new Set(TRANSCRIPTS.flatMap(({ script }) => tokensOf(script))),
  '99999999999',
  '‹',
  'constructor',
  '__proto__',
];
const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(fc.constantFrom(...tokens), { maxLength: 2 }));

test('mangled scripts run or fail as scripts, and never throw', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...TRANSCRIPTS),
      fc.array(edit, { minLength: 1, maxLength: 5 }),
      ({ script, shell }, edits) => {
        const pieces: string[] = tokensOf(script);
        for (const [at, removed, added] of edits) pieces.splice(at % pieces.length, removed, ...added);
        const { run } = runScript(pieces.join(''), { shell, scenario: { duration: '3s' } });
        expect(Number.isInteger(run.exitCode ?? 0)).toBe(true);
      },
    ),
    { numRuns: 300 },
  );
});
