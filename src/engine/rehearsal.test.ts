import { expect, test } from 'vitest';
import { readScenario } from '../scenario/read.ts';
import { play } from './play.ts';
import { rehearsalFor } from './rehearsal.ts';
import { replicated } from './testing/fleet.ts';

const SCENARIO = `apiVersion: podscope/v1
kind: Scenario
duration: 1m
actions: [{at: 10s, do: setImage, image: 'app:2'}]
`;
const PROBED = { containers: [{ name: 'app', image: 'app:1', readinessProbe: { httpGet: { port: 80 } } }] };
const read = (replicas) => readScenario(`${SCENARIO}---\n${JSON.stringify(replicated(replicas, PROBED))}`).scenario;

test('only a large run is rehearsed, with few pods', () => {
  expect(rehearsalFor(read(100))).toBeNull();
  expect(rehearsalFor(read(400))).toMatchObject({
    scenario: { manifests: [{ spec: { replicas: 40 } }] },
    duration: 60_000,
  });
});

test('a rehearsal leaves no mark on the run', () => {
  const scenario = read(400);
  expect(play(rehearsalFor(scenario).scenario).pods).toHaveLength(80);
  const trace = play(scenario);
  expect(trace.pods).toHaveLength(800);
  // A failed comparison would print megabytes.
  expect(JSON.stringify(trace) === JSON.stringify(play(read(400)))).toBe(true);
});
