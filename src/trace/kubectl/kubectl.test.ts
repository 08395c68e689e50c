import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { play } from '../../analysis/testing/play.ts';
import { CRASH_LOOP, SLOW_STOP } from '../../analysis/testing/texts.ts';
import { admissionDiffs } from './admission-diff.ts';
import { describePod } from './describe.ts';
import { eventsAt, lastSeen } from './events.ts';
import { getPods } from './get.ts';
import { podLog } from './logs.ts';
import { statusYaml } from './status-yaml.ts';
import { age } from './time.ts';

const slow = play(SLOW_STOP);
const loop = play(CRASH_LOOP);

it('writes ages as kubectl does', () => {
  const ages = [0.9, 119, 120, 125, 601, 10_799, 10_860, 30_000, 176_400, 700_000].map(age);
  expect(ages).toEqual(['0s', '119s', '2m', '2m5s', '10m', '179m', '3h1m', '8h', '2d1h', '8d']);
});

it('lists a pod for as long as it exists', () => {
  expect(getPods(slow, 25).map(({ cells }) => cells)).toEqual([['demo', '2/2', 'Running', '0', '25s']]);
  expect(getPods(slow, 35)[0]!.cells[2]).toBe('Terminating');
  expect(getPods(slow, 69)).toEqual([]);
});

it('says how long ago the last restart was', () => {
  const { rows, runs } = loop.pods[0]!;
  const { at, restarts } = rows.findLast(({ status }) => status === 'CrashLoopBackOff')!;
  expect(getPods(loop, at)[0]!.cells[3]).toBe(`${restarts} (${age(at - runs[restarts]!.finishedAt!)} ago)`);
});

it('merges identical events', () => {
  const started = eventsAt(loop.pods[0]!, 100).filter(({ reason }) => reason === 'Started');
  const starts = loop.pods[0]!.runs.filter(({ startedAt }) => startedAt <= 100);
  expect(started).toHaveLength(1);
  expect(lastSeen(started[0]!, 100)).toMatch(new RegExp(`^\\d+s \\(x${starts.length} over 9\\ds\\)$`));
});

it('describes a pod', () => {
  const text = describePod(slow.pods[0]!, 35);
  expect(text).toMatch(/^Status: +Terminating.*\nTermination Grace Period: +20s$/m);
  expect(text).toMatch(/migrate:[^]*State: +Terminated\n +Reason: +Completed\n +Exit Code: +0/);
  expect(text).toContain('tcp-socket :15000 delay=0s timeout=1s period=1s #success=1 #failure=30');
  expect(text).toMatch(/Normal +Killing +[45]s +Stopping container app/);
});

it('serves the status with timestamps, the deletion at the end of its grace period', () => {
  const { metadata, status } = parse(statusYaml(slow.pods[0]!, 35));
  expect(Date.parse(metadata.deletionTimestamp) - Date.parse(metadata.creationTimestamp)).toBe(50_000);
  expect(status).toMatchObject({ phase: 'Running', qosClass: 'Burstable' });
  expect(status.containerStatuses[0].state.running.startedAt).toMatch(/^\d{4}-.*:\d\dZ$/);
});

it('keeps the logs of earlier runs apart', () => {
  expect(
    podLog(loop.pods[0]!, 'app')
      .slice(0, 4)
      .map(({ line }) => line),
  ).toEqual(['boom', 'exit 3', 'restart 1', 'boom']);
});

it('shows an injected container as added lines', () => {
  const pod = slow.pods[0]!;
  const before = { ...pod.spec, initContainers: pod.spec.initContainers!.slice(0, 1) };
  const { lines } = admissionDiffs({
    ...pod,
    injections: [{ by: 'mesh', before, containers: ['proxy'], entry: 0 }],
  })[0]!;
  expect(lines.find((line) => line.startsWith('+'))).toBe('+ - name: proxy');
  expect(lines.filter((line) => line.startsWith('-'))).toEqual([]);
});
