import type { Task } from '../../clock/task.ts';
import type { FileNode } from '../files/nodes.ts';
import { baseName } from '../files/paths.ts';
import { type ContainerInstance, type Dialect, type Image, type Process, type Program, runProgram } from './kernel.ts';
import { isApplet, isSimulated, type ProgramName } from './program-names.ts';
import { isUnknown } from './unknown.ts';

export type Unrunnable = 'not found' | 'Permission denied';

const BIN = /^(\/usr(\/local)?)?\/s?bin\/[^/]+$/;

/** What `behaviours` assumes of a program, with output that is not known. */
export function assumedProgram(name: string): Program {
  return (proc, args) => runWithUnknownOutput(name, proc, args);
}

// Each evaluation of a generator expression makes a prototype, which is slow, so this one stands apart.
function* runWithUnknownOutput(name: string, proc: Process, args: string[]): Task<number> {
  const written = proc.streams[1]?.traffic;
  const code = yield* proc.kernel.behaviours.runAssumed(name, proc, args);
  if (code === 0 && proc.streams[1]?.traffic === written) proc.printUnknown(`${name} output`);
  return code;
}

function shellOf({ shell, hasBash, isShellAssumed }: Image, name: string): Program | null {
  const start =
    (dialect: Dialect, syntax = dialect): Program =>
    (proc, args) =>
      proc.kernel.userland.shell(dialect, syntax)(proc, args);
  if (name === 'bash') return hasBash ? start('bash') : null;
  if (name === 'sh') return shell && start(shell, isShellAssumed ? 'bash' : shell);
  return shell === name || (shell && isShellAssumed) ? start(name === 'ash' ? 'ash' : 'dash') : null;
}

function simulated(name: ProgramName): Program {
  return (proc, args) => proc.kernel.userland.program(name)(proc, args);
}

/** A simulated program of the image: null if the image is known to lack it, undefined if it is not one of these. */
export function everydayProgram(image: Image, name: string): Program | null | undefined {
  if (/^(b?a|da)?sh$/.test(name)) return shellOf(image, name);
  if (/^(tini(-static)?|dumb-init|catatonit)$/.test(name)) return image.isComplete ? null : simulated('tini');
  if (!isSimulated(name)) return undefined;
  if (image.tools === null) return null;
  // Outside BusyBox, httpd is Apache.
  if (name === 'httpd' && image.tools !== 'busybox') return undefined;
  return image.isComplete && image.tools === 'busybox' && !isApplet(name) ? null : simulated(name);
}

/** The program of this name that the image is known to have: null if it is known to lack it, undefined if unknown. */
export function imageProgram(instance: ContainerInstance, name: string): Program | null | undefined {
  const { image } = instance;
  if (image.programs && Object.hasOwn(image.programs, name)) return image.programs[name];
  const program = everydayProgram(image, name);
  if (program !== undefined) return program;
  if (image.tools === 'busybox' && isApplet(name)) return assumedProgram(name);
  return image.isComplete ? null : undefined;
}

/** `imageProgram` for a path in one of the directories that hold programs; undefined for any other. */
export function programAt(instance: ContainerInstance, path: string): Program | null | undefined {
  return BIN.test(path) ? imageProgram(instance, baseName(path)) : undefined;
}

/** What runs an executable file: the interpreter on its first line, else `sh`. Null if the image lacks it. */
function scriptProgram(instance: ContainerInstance, text: string, path: string): Program | null {
  const words = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? ['sh'];
  const [interpreter = '', ...options] = baseName(words[0] ?? '') === 'env' ? words.slice(1) : words;
  const known = /^#!.*\r/.test(text) ? null : imageProgram(instance, baseName(interpreter));
  if (known === null) return null;
  if (!known || isUnknown(text.slice(0, 1))) return assumedProgram(baseName(path));
  return (proc, args) => runProgram(known, proc, [...options, path, ...args]);
}

/** What runs a file that was copied from the programs of an image, perhaps another container's. */
function copiedProgram({ kernel }: ContainerInstance, { program }: FileNode): Program | null | undefined {
  const origin = program && kernel.instances.get(program.container);
  return origin && imageProgram(origin, program.name);
}

/** What a command's first word runs: a script among the files, a program of the image, or an assumption. */
export function findProgram(
  instance: ContainerInstance,
  name: string,
  cwd: string,
  searchPath = '',
): Program | Unrunnable {
  if (name === '' || name.startsWith('-')) return 'not found';
  const isPath = name.includes('/');
  const assumed = (): Program => assumedProgram(baseName(name));
  if (isUnknown(name)) return assumed();
  if (!isPath) {
    const known = imageProgram(instance, name);
    if (known) return known;
    const paths = searchPath.split(':').map((directory) => `${directory || '.'}/${name}`);
    const path = paths.find((candidate) => instance.files.locate(candidate, cwd).node?.kind === 'file');
    if (path) return findProgram(instance, path, cwd);
    return known === null ? 'not found' : assumed();
  }
  const inBin = programAt(instance, name);
  if (inBin && !instance.container.volumeMounts?.some(({ mountPath }) => mountPath === name)) return inBin;
  const { node, path, volume, isOpaque } = instance.files.locate(name, cwd);
  if (node) {
    if (node.kind === 'file' && node.isAssumed) return copiedProgram(instance, node) ?? assumed();
    if (node.kind !== 'file' || (node.mode & 0o111) === 0) return 'Permission denied';
    return scriptProgram(instance, node.content, name) ?? 'not found';
  }
  const linked = volume ? undefined : programAt(instance, path);
  if (linked !== undefined) return linked ?? 'not found';
  const { programs } = instance.image;
  if (programs && Object.hasOwn(programs, baseName(name))) return programs[baseName(name)] ?? 'not found';
  return isOpaque || (volume ? instance.kernel.volumes.mayHoldUnknownFiles(volume) : !instance.image.isComplete)
    ? assumed()
    : 'not found';
}
