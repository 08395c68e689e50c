import { expect, test } from 'vitest';
import { simulate } from './simulate.ts';
import { container, podText } from './testing/pods.ts';

const shell = (script, fields = {}) =>
  container('app', { image: 'busybox:1.35', command: ['sh', '-c', script], ...fields });
const story = (spec, scenario = {}) => simulate(podText(spec, scenario));

test('a healthy pod starts, settles and is deleted', () => {
  const { pods, duration, defaultStory } = story({ containers: [container('app')] });
  expect(defaultStory).toBe(true);
  expect(pods[0].rows.map(({ status }) => status).slice(-3)).toEqual(['Running', 'Terminating', 'Completed']);
  expect(pods[0].removedAt).toBeLessThan(duration);
  expect(duration).toBeLessThan(40);
});

test('a pod that breaks later is watched until it loops', () => {
  const livenessProbe = { exec: { command: ['cat', '/tmp/ok'] }, periodSeconds: 5 };
  const [pod] = story({
    containers: [shell('touch /tmp/ok; sleep 30; rm /tmp/ok; sleep 600', { livenessProbe })],
  }).pods;
  expect(pod.rows.at(-1).restarts).toBeGreaterThanOrEqual(2);
  expect(pod.removedAt).not.toBeNull();
});

test('a pod that finishes is left to finish', () => {
  const { pods, actions } = story({ restartPolicy: 'Never', containers: [shell('sleep 600')] });
  expect(pods[0].rows.at(-1).phase).toBe('Succeeded');
  expect(actions).toEqual([]);
});

test('a duration or an action replaces the default story', () => {
  expect(story({ containers: [container('app')] }, { duration: '8d' })).toMatchObject({
    duration: 8 * 86_400,
    actions: [],
  });
  const { pods, duration } = story({ containers: [container('app')] }, { actions: [{ at: '10m', do: 'crash' }] });
  expect(pods[0]).toMatchObject({ removedAt: null, runs: [{ exitCode: 1 }, { exitCode: null }] });
  expect(duration).toBeLessThan(660);
});

test('a quiet week leaves no more in the trace than a quiet minute', () => {
  const probe = { httpGet: { port: 80 }, periodSeconds: 1 };
  const spec = {
    containers: [container('app', { readinessProbe: probe, livenessProbe: { ...probe, initialDelaySeconds: 5 } })],
  };
  const [minute, week] = ['1m', '7d'].map((duration) => story(spec, { duration }));
  expect(week.entries).toEqual(minute.entries);
  expect(week.pods[0].probes).toHaveLength(minute.pods[0].probes.length);
  expect(week.pods[0].probes.at(-1).count).toBeGreaterThan(604_000);
});

test('crash loops that would fill the trace are refused on the line of the duration', () => {
  const containers = Array.from({ length: 20 }, (_, index) => shell('exit 1', { name: `c${index}` }));
  expect(story({ containers }, { duration: '300d' }).errors).toMatchObject([
    { line: 1, message: expect.stringContaining('500,000 trace entries') },
  ]);
});

test('a loop that would count for months is refused, unless it is deleted in time', () => {
  const spec = { containers: [shell('while :; do i=$((i+1)); sleep 1; done')] };
  expect(story(spec, { duration: '300d' }).errors).toMatchObject([
    { line: 1, message: expect.stringContaining('pace') },
  ]);
  expect(story(spec, { duration: '300d', actions: [{ at: '2d', do: 'delete' }] }).errors).toEqual([]);
});

test('a server that calls itself for each connection comes to an end', () => {
  const server = shell('nc -ll -p 80 -e nc localhost 80', { readinessProbe: { tcpSocket: { port: 80 } } });
  expect(story({ containers: [server] }, { duration: '5s' }).errors).toEqual([]);
});

test('a fork bomb is refused', () => {
  expect(story({ containers: [shell('f() { f | f & }; f; sleep 100')] }).errors[0].message).toContain(
    'keeps starting processes',
  );
});
