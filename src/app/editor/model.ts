import { useStore } from '../store/store.ts';
import { type Step, takeBacklog } from './history.ts';
import { monaco } from './monaco.ts';
import { splicesBetween } from './splices.ts';

/** Monaco's copy of the text, with the undo history. It outlives the editor's pane. */
const model = monaco.editor.createModel(useStore.getState().original, 'yaml', monaco.Uri.file('scenario.yaml'));
model.updateOptions({
  tabSize: 2,
  indentSize: 2,
  insertSpaces: true,
  trimAutoWhitespace: false,
  bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
});

/** True while one side passes a change on to the other. */
let relaying = false;
let gestureUnderWay: string | null = null;

function relay(change: () => void): void {
  if (relaying) return;
  relaying = true;
  try {
    change();
  } finally {
    relaying = false;
  }
}

export function currentModel(): monaco.editor.ITextModel {
  return model;
}

export function editsTowards(text: string): { range: monaco.Range; text: string }[] {
  const target = text.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, model.getEOL());
  return splicesBetween(model.getValue(), target).map(({ start, end, text }) => ({
    range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
    text,
  }));
}

function apply({ text, gesture }: Step): void {
  if (gesture === null || gesture !== gestureUnderWay) model.pushStackElement();
  else model.popStackElement();
  model.pushEditOperations(null, editsTowards(text), () => null);
  model.pushStackElement();
  gestureUnderWay = gesture;
}

takeBacklog().forEach(apply);

model.onDidChangeContent(() =>
  relay(() => {
    gestureUnderWay = null;
    useStore.getState().typed(model.getValue());
  }),
);

useStore.subscribe((now, before) => {
  if (now.opened !== before.opened) relay(() => model.setValue(now.text));
  else if (now.text !== before.text) relay(() => apply(now));
});
