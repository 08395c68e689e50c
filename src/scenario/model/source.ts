/** A place in the parsed text: the index of a document, then keys and list indexes within it. */
export type SourcePath = readonly [document: number, ...keys: (string | number)[]];

/** Lines and columns count from 1; `endColumn` is one past the last character. */
export interface SourceRange {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A refusal or a warning about the text. */
export interface Diagnostic extends SourceRange {
  /** The API server's path, such as `spec.containers[0].name`; null where none applies. */
  field: string | null;
  message: string;
}

export function pathTo(base: SourcePath, ...keys: (string | number)[]): SourcePath {
  return [...base, ...keys];
}
