import type { Diagnostic } from './source.ts';

/** The message, led by its field as the API server does it. */
export function describeDiagnostic({ field, message }: Diagnostic): string {
  return field === null || message.includes(field) ? message : `${field}: ${message}`;
}
