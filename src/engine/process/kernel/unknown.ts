import type { Process } from './process.ts';

/**
 * Text that nothing is known about, such as the output of an assumed program, travels through pipes, files and
 * variables as `‹what it is›`. A test or a search of it is taken to find what it hopes for.
 */
export function unknownText(label: string): string {
  return `‹${label.replace(/[^\w.-]+/g, '-')}›`;
}

export function isUnknown(text: string): boolean {
  return text.includes('‹');
}

/** Hands unknown text to whatever reads the process's output. A log gets nothing. */
export function printUnknown(proc: Process, label: string): void {
  if (proc.streams[1]?.isReadBack) proc.print(`${unknownText(label)}\n`);
}

/** Labels an option that a program accepts and does not act on. */
export function assumeHarmless(proc: Process, what: string): void {
  const value = `${proc.name} ${what}`.slice(0, 80);
  proc.box.assume('option', value, `\`${value}\` is not simulated; it is assumed to make no difference.`);
}
