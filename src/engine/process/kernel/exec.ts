import type { EntryId } from '../../../trace/entry.ts';
import { Latch } from '../../clock/task.ts';
import type { Exec, ExecResult, Purpose } from '../contract.ts';
import type { Box } from './box.ts';
import { findExecutable, runtimeRefusal } from './lookup.ts';
import { Process, type Session } from './process.ts';
import { Capture, Stream } from './streams.ts';

/** Runs a command in a container, as the runtime does for a probe, a hook or `kubectl exec`. */
export function execIn(box: Box, command: string[], purpose: Purpose, cause: EntryId): Exec {
  const result = new Latch<ExecResult>();
  const over = (outcome: Partial<ExecResult>): Exec => {
    result.set({ exitCode: 137, output: '', latency: 0, cause: box.endedBy, ...outcome });
    return { result, kill: () => undefined, repeatable: true };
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
    repeatable = session.effects === 0 && kernel.version === version && logged() === loggedBefore;
    const blame = exitCode === 0 ? null : (box.endedBy ?? box.frozenBy ?? proc.blame);
    result.set({ exitCode, output: output.text, latency, cause: blame });
  });
  proc.start(program);
  return {
    result,
    kill(): void {
      for (const other of box.processes()) if (other.session === session) other.end(137);
    },
    get repeatable(): boolean {
      return repeatable;
    },
  };
}
