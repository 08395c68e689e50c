import type { EntryId } from '../../../trace/entry.ts';
import { Latch } from '../../clock/task.ts';
import type { Exec, ExecResult, Purpose } from '../contract.ts';
import type { Box } from './box.ts';
import { findExecutable, runtimeRefusal } from './lookup.ts';
import { Process, type Session } from './process.ts';
import { quoteCommand } from './program.ts';
import { Capture, Stream } from './streams.ts';

/** Runs a command in a container, as the runtime does for a probe, a hook or `kubectl exec`. */
export function execIn(box: Box, command: string[], purpose: Purpose, cause: EntryId): Exec {
  const result = new Latch<ExecResult>();
  const exited = new Latch();
  const over = (outcome: Partial<ExecResult>): Exec => {
    result.set({ exitCode: 137, output: '', latency: 0, cause: box.endedBy, ...outcome });
    exited.set();
    return { exited, result, kill: () => undefined, repeatable: true };
  };
  if (box.endedBy !== null) return over({});
  const { kernel } = box;
  const name = command[0] ?? '';
  const found = findExecutable(box, name);
  const given = typeof found === 'string' ? null : found;
  const { program, latency } = kernel.behaviours.execProgram?.(box, given, purpose) ?? { program: given, latency: 0 };
  if (!program) {
    return over({ exitCode: 128, startError: runtimeRefusal(name, found), cause: box.recordMissing(name, cause) });
  }
  const session: Session = { purpose, effects: 0, clockReads: 0 };
  const proc = new Process(box, session, null, command, cause);
  const output = new Capture();
  const { version } = kernel;
  const logged = (): number => box.log.stdout.traffic + box.log.stderr.traffic;
  const loggedBefore = logged();
  let repeatable = false;
  proc.setStream(0, new Stream());
  proc.setStream(1, output);
  proc.setStream(2, output);
  proc.exit.onSet((exitCode) => {
    let blame = exitCode === 0 ? null : (box.endedBy ?? box.frozenBy ?? proc.blame);
    exited.set();
    output.closed.onSet(() => {
      repeatable = session.effects === 0 && kernel.version === version && logged() === loggedBefore;
      result.set({ exitCode, output: output.text, latency, cause: blame });
    });
    if (result.isSet) return;
    kernel.context.clock.after(1, () => {
      const child = result.isSet ? undefined : box.processes().findLast((other) => other.session === session);
      if (!child) return;
      const text = `\`${quoteCommand(command)}\` has ended, but its child \`${quoteCommand(child.argv)}\` still holds its output open, and the runtime waits for that.`;
      blame = box.record('output-held', text, blame ?? cause);
    });
  });
  proc.start(program);
  return {
    exited,
    result,
    kill: () => proc.end(137),
    get repeatable(): boolean {
      return repeatable;
    },
  };
}
