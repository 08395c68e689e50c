import type { SourceRange } from '../../scenario/model/source.ts';
import type { Place } from './report.ts';

export interface InputFile {
  name: string;
  text: string;
}

/** The text to play, and the way back from its lines to those of the files. */
export interface Source extends InputFile {
  /** The text without the separate Scenario. */
  manifests: string;
  place(range: SourceRange): Place;
}

/** The manifests come first, so that a message that quotes a line of theirs stays right. */
export function sourceOf(manifests: InputFile, scenario?: InputFile): Source {
  const head = scenario ? `${manifests.text}\n---\n` : manifests.text;
  const offset = scenario ? (head.match(/\r\n?|\n/g) ?? []).length : Infinity;
  return {
    name: manifests.name,
    manifests: manifests.text,
    text: head + (scenario?.text.replace(/^\uFEFF/, '') ?? ''),
    place: ({ line, column, endLine, endColumn }) =>
      scenario && line > offset
        ? { file: scenario.name, line: line - offset, column, endLine: endLine - offset, endColumn }
        : { file: manifests.name, line, column, endLine, endColumn },
  };
}
