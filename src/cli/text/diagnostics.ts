import type { Diagnostic } from '../../scenario/model/source.ts';
import { printable } from './printable.ts';

/** `file:line:column: severity: message`, which editors and CI systems turn into links. */
export function diagnosticLines(file: string, severity: string, diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map(({ line, column, field, message }) => {
      const subject = field === null || message.includes(field) ? '' : `${field}: `;
      return `${printable(`${file}:${line}:${column}: ${severity}: ${subject}${message}`)}\n`;
    })
    .join('');
}
