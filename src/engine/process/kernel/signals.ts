/** Linux's signals by number; 0 is the shell's EXIT. */
export const SIGNALS: readonly string[] = (
  'EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU ' +
  'URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS'
)
  .split(' ')
  .map((name, number) => (number === 0 ? name : `SIG${name}`));

const HARMLESS = new Set(['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH', 'SIGTSTP', 'SIGTTIN', 'SIGTTOU']);

/** `15`, `term` and `SIGTERM` all give `SIGTERM`. */
export function parseSignal(text: string): string | undefined {
  if (/^\d+$/.test(text)) return SIGNALS[Number(text)];
  const name = text.toUpperCase();
  return SIGNALS.find((signal) => signal === name || signal === `SIG${name}`);
}

export function isFatalByDefault(signal: string): boolean {
  return !HARMLESS.has(signal);
}

export function exitCodeFor(signal: string): number {
  const realTime = /^SIGRT(MIN|MAX)([+-]\d+)?$/.exec(signal);
  if (realTime) return 128 + (realTime[1] === 'MIN' ? 34 : 64) + Number(realTime[2] ?? 0);
  return 128 + SIGNALS.indexOf(signal);
}
