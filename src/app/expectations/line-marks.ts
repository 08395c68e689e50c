import type { monaco } from '../editor/monaco.ts';
import { useStore } from '../store/store.ts';
import { type Judged, useJudged } from './judged.ts';

/** Markdown's way to show users' words as they are. */
const literal = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, '\\$&');

/** Puts a tick or a cross at the end of each expectation's first line. Returns the function that stops it. */
export function followExpectations(editor: monaco.editor.IStandaloneCodeEditor): () => void {
  const decorations = editor.createDecorationsCollection();
  const show = ({ text, results }: Judged): void => {
    const model = editor.getModel();
    const state = useStore.getState();
    if (!model || text === null || state.errors.length > 0) return decorations.clear();
    // Monaco moves the earlier marks along with the typing until there are new ones.
    if (text !== state.text) return;
    const marks = results.map(({ met, message, source: { line } }) => {
      const column = model.getLineMaxColumn(line);
      return {
        range: { startLineNumber: line, startColumn: 1, endLineNumber: line, endColumn: column },
        options: {
          after: { content: met ? ' ✓' : ' ✕', inlineClassName: `expectation-${met ? 'met' : 'unmet'}` },
          hoverMessage: { value: literal(`${met ? 'Met' : 'Not met'}: ${message}`) },
        },
      };
    });
    decorations.set(marks);
  };
  show(useJudged.getState());
  const stops = [
    useJudged.subscribe(show),
    useStore.subscribe((now, before) => now.errors === before.errors || show(useJudged.getState())),
  ];
  return () => stops.forEach((stop) => stop());
}
