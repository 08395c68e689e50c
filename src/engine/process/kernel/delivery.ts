import type { EntryId } from '../../../trace/entry.ts';
import type { Process } from './process.ts';
import { quoteCommand } from './program.ts';
import { exitCodeFor, isFatalByDefault } from './signals.ts';

/** Linux's rules for a signal, with those for the first process of a PID namespace. */
export function deliverSignal(proc: Process, signal: string, cause: EntryId, sender: Process | null): void {
  const isForced = signal === 'SIGKILL' || signal === 'SIGSTOP';
  const handler = isForced ? undefined : proc.handlers.get(signal);
  proc.kernel.stir();
  if (signal === 'SIGCONT') setStopped(proc, false);
  if (handler === 'ignore') {
    if (!proc.isMain) return;
    const text = `${proc.name} has chosen to ignore ${signal}, so it goes on.`;
    proc.box.record('signal-discarded', text, cause, { signal, program: proc.name });
  } else if (handler) {
    handler(cause);
  } else if (!isFatalByDefault(signal)) {
    return;
  } else if (proc.pid === 1 && (sender || !isForced)) {
    recordIgnored(proc, signal, cause);
  } else if (signal === 'SIGSTOP') {
    setStopped(proc, true);
  } else {
    const code = exitCodeFor(signal);
    proc.killedBy = signal;
    proc.cause = proc.blame = cause;
    const text = `${signal} kills ${proc.name}: exit code 128 + ${code - 128} = ${code}.`;
    proc.ending = { why: 'signal', text, command: quoteCommand(proc.argv) };
    proc.end(code);
  }
}

function setStopped(proc: Process, isStopped: boolean): void {
  if (proc.isStopped === isStopped) return;
  proc.isStopped = isStopped;
  proc.kernel.change();
  proc.thaw();
}

function recordIgnored(proc: Process, signal: string, cause: EntryId): void {
  const children = proc.dialect
    ? proc.box.processes().filter((other) => other !== proc && other.session === proc.session)
    : [];
  const willing = children.find((child) => typeof child.handlers.get(signal) === 'function');
  const child = willing ?? proc.awaited[0];
  const command = child ? quoteCommand(child.argv) : '';
  const text = willing
    ? `${signal} goes to the shell, which is PID 1, has no trap for it and does not pass it on. \`${command}\` never hears of it.`
    : `${proc.name} is PID 1 and has no ${proc.dialect ? 'trap' : 'handler'} for ${signal}, so Linux drops the signal.`;
  proc.box.record('signal-ignored', text, cause, {
    signal,
    program: proc.name,
    shell: proc.dialect ?? '',
    child: command,
    pid1: willing ? 'wrapper' : proc.dialect ? 'shell' : 'program',
  });
}
