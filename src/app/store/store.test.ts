import { beforeEach, expect, test } from 'vitest';
import text from '../../../content/examples/sidecar-order.yaml?raw';
import { simulate } from '../../engine/simulate.ts';
import { useStore } from './store.ts';

const state = useStore.getState;

function run(text: string) {
  state().typed(text);
  state().ran(text, simulate(text));
}

beforeEach(() => {
  state().open({ text });
  run(text);
});

test('edits apply in order, to the text as it is when each is ready', async () => {
  state().typed('a');
  const slow = state().edit(async (text) => {
    if (text === 'a') state().typed('ab');
    return `${text}c`;
  });
  await Promise.all([slow, state().edit((text) => `${text}d`)]);
  expect(state().text).toBe('abcd');
});

test('an edit that fails says why and changes nothing', async () => {
  await state().edit(() => Promise.reject(new Error('No such key.')));
  expect(state()).toMatchObject({ text, notice: { tone: 'error', text: 'No such key.' } });
});

test('an edit never lands in a text that was opened meanwhile', async () => {
  await state().edit((text) => {
    state().open({ text: 'other' });
    return `${text}!`;
  });
  expect(state().text).toBe('other');
});

test('the selection follows its event through an edit that renumbers the trace', () => {
  const exitOfApp = () => state().trace!.pods[0]!.runs.find((run) => run.container === 'app')!.exitEntry;
  const before = exitOfApp();
  state().select({ entry: before, pod: 0, container: 'app' });
  run(text.replace('  - name: migrate', '  - {name: extra, image: example/extra:1}\n  - name: migrate'));
  expect(exitOfApp()).not.toBe(before);
  expect(state().selection?.entry).toBe(exitOfApp());
});

test('the selection goes with its container', () => {
  state().select({ entry: null, pod: 0, container: 'migrate' });
  expect(state().lit).toHaveLength(1);
  run(text.replaceAll('migrate', 'seed'));
  expect(state()).toMatchObject({ selection: null, lit: [] });
});
