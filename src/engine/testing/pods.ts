import { expect } from 'vitest';
import { simulate } from '../simulate.ts';

/** A container whose program is assumed, so that `containers:` in the scenario decides what it does. */
export const container = (name, fields = {}) => ({ name, image: `example/${name}:1`, ...fields });

export function podText(spec, scenario = {}) {
  const documents = [
    { apiVersion: 'podscope/v1', kind: 'Scenario', ...scenario },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'demo' }, spec },
  ];
  return documents.map((document) => JSON.stringify(document)).join('\n---\n');
}

/** Plays one pod for two minutes unless the scenario says otherwise. */
export function playPod(spec, scenario = {}) {
  const trace = simulate(podText(spec, { duration: '2m', ...scenario }));
  expect(trace.errors).toEqual([]);
  const pod = trace.pods[0]!;
  const runs = (name) => pod.runs.filter((run) => run.container === name);
  return {
    trace,
    pod,
    runs,
    run: (name, attempt = 0) => runs(name)[attempt]!,
    last: pod.rows.at(-1)!,
    status: pod.statuses.at(-1)!.status,
  };
}

/** Asserts a time to within the kubelet's relist period. */
export function expectAbout(actual, expected, slack = 1.2) {
  expect(actual).toBeGreaterThanOrEqual(expected - slack);
  expect(actual).toBeLessThanOrEqual(expected + slack);
}
