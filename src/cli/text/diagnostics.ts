import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import { printable } from './printable.ts';

/** `file:line:column: severity: message`, which editors and CI systems turn into links. */
export function diagnosticLines(file: string, severity: string, diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .map((each) => `${printable(`${file}:${each.line}:${each.column}: ${severity}: ${describeDiagnostic(each)}`)}\n`)
    .join('');
}
