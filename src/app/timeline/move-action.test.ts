import { expect, test } from 'vitest';
import { simulate } from '../../engine/simulate.ts';
import { moveAction } from './move-action.ts';

const POD = `apiVersion: v1
kind: Pod
metadata: {name: demo} # keep me
spec:
  containers: [{name: app, image: example/app:1}]
`;
const withAction = (action: string) => `apiVersion: podscope/v1\nkind: Scenario\nactions:\n- ${action}\n---\n${POD}`;

function move(text: string, nth: number, by: number) {
  const trace = simulate(text);
  const action = trace.actions[nth]!;
  return moveAction(text, trace, action, action.at + by);
}

test.each([
  ['{at: 10s, do: kill} # why', 0, '{at: 15s, do: kill} # why'],
  ['{after: ready, delay: 2s, do: kill}', 0, '{after: ready, delay: 7s, do: kill}'],
  ['{at: 10s, every: 20s, times: 2, do: kill}', 1, '{at: 15s, every: 20s, times: 2, do: kill}'],
])('moving %s changes its time and nothing else', (before, nth, after) => {
  expect(move(withAction(before), nth, 5)).toBe(withAction(after));
});

test("moving the default story's deletion writes it out", () => {
  const text = move(POD, 0, 5);
  expect(text).toContain(POD);
  expect(simulate(text).actions).toMatchObject([{ do: 'delete', index: 0, at: simulate(POD).actions[0]!.at + 5 }]);
});
