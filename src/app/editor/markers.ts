import { shallow } from 'zustand/shallow';
import type { SourceRange } from '../../scenario/model/source.ts';
import { withFindings } from '../findings/marks.ts';
import { useFindings } from '../findings/store.ts';
import { useStore } from '../store/store.ts';
import { type Mark, marked, marksOf } from './marks.ts';
import { currentModel, editsTowards } from './model.ts';
import { monaco } from './monaco.ts';

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Info,
};

export function rangeOf({ line, column, endLine, endColumn }: SourceRange): monaco.Range {
  return new monaco.Range(line, column, endLine, endColumn);
}

/** None while a run is under way, as their places may have moved. */
function presentMarks(): Mark[] | null {
  const state = useStore.getState();
  return state.checkedText === state.text ? withFindings(marksOf(state)) : null;
}

function showMarkers(): void {
  const markers = presentMarks()?.map((mark) => ({
    ...rangeOf(mark),
    severity: SEVERITIES[mark.severity],
    message: mark.message,
  }));
  if (markers) monaco.editor.setModelMarkers(currentModel(), 'podscope', markers);
}

function quickFixes(model: monaco.editor.ITextModel, range: monaco.Range): monaco.languages.CodeActionList {
  const here = presentMarks()?.filter(
    ({ line, endLine }) => line <= range.endLineNumber && endLine >= range.startLineNumber,
  );
  const actions = (here ?? [])
    .flatMap(({ fixes }) => fixes)
    .map(({ title, apply }) => {
      const edits = editsTowards(apply(useStore.getState().text));
      const versionId = model.getVersionId();
      return {
        title,
        kind: 'quickfix',
        edit: { edits: edits.map((textEdit) => ({ resource: model.uri, versionId, textEdit })) },
      };
    });
  return { actions, dispose: () => undefined };
}

/** Returns the function that stops it. */
export function followMarks(): () => void {
  showMarkers();
  const provider = monaco.languages.registerCodeActionProvider('yaml', { provideCodeActions: quickFixes });
  const unsubscribe = useStore.subscribe((now, before) => shallow(marked(now), marked(before)) || showMarkers());
  const stopFindings = useFindings.subscribe(showMarkers);
  return () => {
    provider.dispose();
    stopFindings();
    unsubscribe();
  };
}
