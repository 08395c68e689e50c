import type { DiagnosticDetail } from '../model/source.ts';
import type { Span } from './regions.ts';

/** A remark about a stretch of text that has no path. */
export interface Remark extends Span, Pick<DiagnosticDetail, 'code'> {
  message: string;
}

/** Ends the reading of a text. */
export class TextRefusal extends Error {
  readonly remark: Remark;

  constructor(message: string, offset: number, code?: 'limit') {
    super(message);
    this.remark = { message, start: offset, end: offset, ...(code && { code }) };
  }
}
