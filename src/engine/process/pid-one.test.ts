import { describe, expect, test } from 'vitest';
import { runScript } from './testing/pods.ts';

const APP = `sh -c 'trap "exit 0" TERM; sleep 100 & wait'`;
const SHELLS = ['dash', 'bash', 'ash'] as const;
const stop = { actions: [{ at: '5s', do: 'delete', target: 'pod/demo' }] };

/** What real shells did as PID 1 when sent SIGTERM: dash 0.5.12, bash 5.2 and BusyBox 1.35. */
const TABLE = [
  ['APP', 'stays stops stops'],
  ['echo hi; APP', 'stays stops stops'],
  ['true && APP', 'stays stops stops'],
  ['APP\n', 'stays stops stays'],
  ['APP > /dev/null', 'stays stays stops'],
  ['APP | cat', 'stays stays stays'],
  ['APP & wait', 'stays stays stays'],
  ['exec APP', 'stops stops stops'],
  ['sleep 20', 'stays stays stays'],
  ['exec sleep 20', 'stays stays stays'],
  ['while true; do sleep 1; done', 'stays stays stays'],
  ['trap "exit 0" TERM; sleep 20', 'stays stays stays'],
  ['trap "exit 0" TERM; sleep 20 & wait', 'stops stops stops'],
  ['trap "exit 0" TERM; while true; do sleep 1; done', 'stops stops stops'],
  ['trap "exit 0" SIGTERM; sleep 20 & wait', 'stays stops stops'],
  ['trap "echo bye" EXIT; while true; do sleep 1; done', 'stays stops stays'],
] as const;

describe.each(SHELLS)('SIGTERM to %s as PID 1', (shell) => {
  test.each(TABLE)('%j', (script, outcomes) => {
    const { run } = runScript(script.replace('APP', APP), { shell, scenario: stop });
    const outcome = run.finishedAt! - run.signalledAt! < 1.8 ? 'stops' : 'stays';
    expect(outcome).toBe(outcomes.split(' ')[SHELLS.indexOf(shell)]);
  });
});

test('bash runs its EXIT trap and exits 143', () => {
  const { run, lines } = runScript('trap "echo bye" EXIT; sleep 100', { shell: 'bash', scenario: stop });
  expect([run.exitCode, lines]).toEqual([143, ['bye']]);
});

test.each([
  [`${APP} | cat`, 'wrapper'],
  ['while true; do sleep 1; done', 'shell'],
  ['sleep 100', 'program'],
])('an ignored signal says what PID 1 is: %s', (script, pid1) => {
  expect(runScript(script, { scenario: stop }).entries('signal-ignored')[0]?.data).toMatchObject({ pid1 });
});

test('with a shared process namespace nothing is PID 1, so the default action applies', () => {
  expect(runScript('sleep 100', { scenario: stop, spec: { shareProcessNamespace: true } }).run.exitCode).toBe(143);
});

test('an init program passes the signal on', () => {
  const container = { image: 'example/app', command: ['tini', '--', 'sleep', '100'] };
  expect(runScript('', { scenario: stop, container }).run.exitCode).toBe(143);
});

test('a deferred trap is explained from the signal to the exit', () => {
  const { trace, entries } = runScript('trap "exit 3" TERM; sleep 20; sleep 20', { scenario: stop });
  const rules = [];
  for (let entry = entries('process-exited')[0]; entry; entry = trace.entries[entry.cause ?? -1])
    rules.push(entry.rule);
  expect(rules.slice(0, 4)).toEqual(['process-exited', 'trap-run', 'trap-deferred', 'stop-signal']);
  expect(entries('trap-deferred')[0]?.data).toEqual({ signal: 'SIGTERM', command: 'sleep 20' });
});
