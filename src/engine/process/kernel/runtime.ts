import type { EntryId } from '../../../trace/entry.ts';
import { Latch } from '../../clock/task.ts';
import type { ContainerProcess, Exec, ExecResult, Launch, Purpose } from '../contract.ts';
import { ContainerInstance, type Kernel, Process, type Program, quoteCommand, type Session } from './kernel.ts';
import { findProgram, type Unrunnable } from './lookup.ts';
import { Capture, Stream } from './streams.ts';
import { isUnknown } from './unknown.ts';

/** runc's words for an executable that it cannot start. */
function runtimeRefusal(name: string, found: Program | Unrunnable): string {
  const quoted = `exec: ${JSON.stringify(name)}`;
  if (found === 'Permission denied') return `${quoted}: permission denied`;
  return name.includes('/')
    ? `${quoted}: stat ${name}: no such file or directory`
    : `${quoted}: executable file not found in $PATH`;
}

/**
 * What the runtime starts for a command. With no shell in between, a script must name an interpreter that exists. runc learns
 * of that only after it has reported the start, so the failure is an ordinary exit.
 */
function findExecutable(instance: ContainerInstance, name: string): Program | Unrunnable {
  const found = findProgram(instance, name, instance.workingDir, instance.searchPath);
  const node = name.includes('/') ? instance.files.locate(name, instance.workingDir).node : undefined;
  if (node?.kind !== 'file' || node.isAssumed || isUnknown(node.content.charAt(0)) || found === 'Permission denied')
    return found;
  const hasInterpreter = node.content.startsWith('#!');
  if (hasInterpreter && found !== 'not found') return found;
  return (proc) => {
    const fault = hasInterpreter
      ? 'the interpreter on its first line is missing, or that line ends in a carriage return'
      : 'its first line names no interpreter, as `#!/bin/sh` would';
    proc.ending = { why: 'error', text: `${name} cannot be run: ${fault}.`, command: name };
    proc.print(`exec ${name}: ${hasInterpreter ? 'no such file or directory' : 'exec format error'}\n`, 2);
    return 1;
  };
}

/** Runs a command in a container, as the runtime does for a probe, a hook or `kubectl exec`. */
// on demand: probes
function execIn(instance: ContainerInstance, command: string[], purpose: Purpose, cause: EntryId): Exec {
  const result = new Latch<ExecResult>();
  const exited = new Latch();
  const over = (outcome: Partial<ExecResult>): Exec => {
    result.set({ exitCode: 137, output: '', latency: 0, cause: instance.endedBy, ...outcome });
    exited.set();
    return { exited, result, kill: () => undefined, repeatable: true, failedCall: null };
  };
  if (instance.endedBy !== null) return over({});
  const { kernel } = instance;
  const name = command[0] ?? '';
  const found = findExecutable(instance, name);
  const given = typeof found === 'string' ? null : found;
  const { program, latency } = kernel.behaviours.execProgram?.(instance, given, purpose) ?? {
    program: given,
    latency: 0,
  };
  if (!program) {
    return over({ exitCode: 128, startError: runtimeRefusal(name, found), cause: instance.recordMissing(name, cause) });
  }
  const session: Session = { purpose, effects: 0, clockReads: 0 };
  const proc = new Process(instance, session, null, command, cause);
  const output = new Capture();
  const { version } = kernel;
  const logged = (): number => instance.log.stdout.traffic + instance.log.stderr.traffic;
  const loggedBefore = logged();
  let repeatable = false;
  proc.setStream(0, new Stream());
  proc.setStream(1, output);
  proc.setStream(2, output);
  proc.exit.onSet((exitCode) => {
    let blame = exitCode === 0 ? null : (instance.endedBy ?? instance.frozenBy ?? proc.blame);
    exited.set();
    output.closed.onSet(() => {
      repeatable = session.effects === 0 && kernel.version === version && logged() === loggedBefore;
      result.set({ exitCode, output: output.text, latency, cause: blame });
    });
    if (result.isSet) return;
    kernel.context.clock.after(1, () => {
      const child = result.isSet ? undefined : instance.processes().findLast((other) => other.session === session);
      if (!child) return;
      const text = `\`${quoteCommand(command)}\` has ended, but its child \`${quoteCommand(child.argv)}\` still holds its output open, and the runtime waits for that.`;
      blame = instance.record('output-held', text, blame ?? cause);
    });
  });
  proc.start(program);
  return {
    exited,
    result,
    kill: () => proc.end(137),
    get failedCall(): EntryId | null {
      return proc.session.failedCall ?? null;
    },
    get repeatable(): boolean {
      return repeatable;
    },
  };
}

class RuntimeContainer extends ContainerInstance implements ContainerProcess {
  exec(command: string[], purpose: Purpose, cause: EntryId): Exec {
    return execIn(this, command, purpose, cause);
  }
}

export function startContainer(kernel: Kernel, launch: Launch): ContainerProcess | { startError: string } {
  const instance = new RuntimeContainer(kernel, launch);
  const name = instance.argv[0] ?? '';
  const found = findExecutable(instance, name);
  const program = kernel.behaviours.mainProgram(instance, typeof found === 'string' ? null : found);
  if (!program) return { startError: runtimeRefusal(name, found) };
  kernel.instances.set(launch.container.name, instance);
  instance.begin(program);
  return instance;
}
