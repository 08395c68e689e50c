import { expect, test } from 'vitest';
import { simulate } from '../../engine/simulate.ts';
import { addAction } from '../../scenario/edits/settings.ts';
import type { Verb } from '../../scenario/format/actions.ts';
import { FAILURES } from './failures.ts';
import { aimAt, type Place, planActions, timeOf } from './plan.ts';

const POD =
  'apiVersion: v1\nkind: Pod\nmetadata: {name: demo}\nspec:\n  containers: [{name: app, image: example/app:1}]\n';
const FLEET = `${POD}---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: web, image: example/web:1}
      - {name: proxy, image: example/proxy:1}
---
{apiVersion: podscope/v1, kind: Scenario, duration: 2m}
`;

function inject(text: string, verb: Verb, place: Partial<Place>) {
  const trace = simulate(text);
  const { at = 0, pod = null, container = null } = place;
  const aim = aimAt(trace, { at, pod, container })!;
  const failure = FAILURES[verb]!;
  const actions = planActions(trace, verb, failure, aim, timeOf(failure, aim, at));
  return simulate(actions.reduce<string>((edited, action) => addAction(edited, action), text));
}

test.each((Object.keys(FAILURES) as Verb[]).filter((verb) => FAILURES[verb]))(
  '%s is written so that it plays',
  (verb) => {
    const trace = inject(FLEET, verb, { at: 12.34, pod: 2, container: 'proxy' });
    expect(trace.errors).toEqual([]);
    expect(trace.actions).toMatchObject([{ at: 12.3, do: verb }]);
  },
);

test('a failure strikes the pod and the container that it was aimed at', () => {
  const { pods } = inject(FLEET, 'kill', { at: 10, pod: 2, container: 'proxy' });
  const killed = pods.flatMap(({ runs }, pod) =>
    runs.filter((run) => run.exitCode === 137).map((run) => [pod, run.container]),
  );
  expect(killed).toEqual([[2, 'proxy']]);
});

test('with the playhead at zero, a crash waits for the container to run', () => {
  expect(inject(POD, 'crash', {}).pods[0]?.runs[0]?.exitCode).toBe(1);
});

test("the default story's deletion stays, unless an earlier one takes its place", () => {
  const [deletion] = simulate(POD).actions;
  expect(inject(POD, 'kill', { at: 3 }).actions).toMatchObject([{ do: 'kill' }, { do: 'delete', at: deletion!.at }]);
  expect(inject(POD, 'delete', { at: 3 }).actions).toMatchObject([{ do: 'delete', at: 3 }]);
});
