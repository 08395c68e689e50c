import { LIMITS } from '../limits.ts';
import type { DiagnosticDetail } from '../model/source.ts';
import type { Span } from './decoration.ts';

/** A remark about a stretch of text that has no path. */
export interface Remark extends Span, Pick<DiagnosticDetail, 'code'> {
  message: string;
}

/** Ends the reading of a text. */
export class TextRefusal extends Error {
  readonly remark: Remark;
  /** For a syntax error, the document that has it. */
  document?: Span;

  constructor(message: string, offset: number, code?: 'limit') {
    super(message);
    this.remark = { message, start: offset, end: offset, ...(code && { code }) };
  }
}

export function tooDeep(offset: number): TextRefusal {
  return new TextRefusal(`The nesting is deeper than the limit of ${LIMITS.nesting} levels.`, offset, 'limit');
}
