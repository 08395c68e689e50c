import { baseName } from '../files/paths.ts';
import { isApplet } from '../programs/applets.ts';
import { everydayProgram } from '../programs/index.ts';
import { scriptProgram } from '../shell/invocation.ts';
import type { Box } from './box.ts';
import { type Program, runProgram } from './program.ts';
import { isUnknown, printUnknown } from './unknown.ts';

export type Unrunnable = 'not found' | 'Permission denied';

const BIN = /^(\/usr(\/local)?)?\/s?bin\/[^/]+$/;

/** What `behaviours` assumes of a program, with output that is not known. */
export function assumedProgram(box: Box, name: string): Program {
  return function* (proc, args) {
    const written = proc.streams[1]?.traffic;
    const code = yield* runProgram(box.kernel.behaviours.assumedProgram(name), proc, args);
    if (code === 0 && proc.streams[1]?.traffic === written) printUnknown(proc, `${name} output`);
    return code;
  };
}

/** The program of this name that the image is known to have: null if it is known to lack it, undefined if unknown. */
export function imageProgram(box: Box, name: string): Program | null | undefined {
  const { image } = box;
  if (image.programs && Object.hasOwn(image.programs, name)) return image.programs[name];
  const program = everydayProgram(image, name);
  if (program !== undefined) return program;
  if (image.tools === 'busybox' && isApplet(name)) return assumedProgram(box, name);
  return image.isComplete ? null : undefined;
}

/** `imageProgram` for a path in one of the directories that hold programs; undefined for any other. */
export function programAt(box: Box, path: string): Program | null | undefined {
  return BIN.test(path) ? imageProgram(box, baseName(path)) : undefined;
}

/** What a command's first word runs: a script among the files, a program of the image, or an assumption. */
export function findProgram(box: Box, name: string, cwd: string, searchPath = ''): Program | Unrunnable {
  if (name === '') return 'not found';
  const isPath = name.includes('/');
  const assumed = (): Program => assumedProgram(box, baseName(name));
  if (isUnknown(name)) return assumed();
  if (!isPath) {
    const known = imageProgram(box, name);
    if (known) return known;
    const paths = searchPath.split(':').map((directory) => `${directory || '.'}/${name}`);
    const path = paths.find((candidate) => box.files.locate(candidate, cwd).node?.kind === 'file');
    if (path) return findProgram(box, path, cwd);
    return known === null ? 'not found' : assumed();
  }
  const inBin = programAt(box, name);
  if (inBin && !box.container.volumeMounts?.some(({ mountPath }) => mountPath === name)) return inBin;
  const { node, path, volume, isOpaque } = box.files.locate(name, cwd);
  if (node) {
    if (node.kind === 'file' && node.isAssumed) return node.program ?? assumed();
    if (node.kind !== 'file' || (node.mode & 0o111) === 0) return 'Permission denied';
    return scriptProgram(box, node.content, name) ?? 'not found';
  }
  const linked = volume ? undefined : programAt(box, path);
  if (linked !== undefined) return linked ?? 'not found';
  const { programs } = box.image;
  if (programs && Object.hasOwn(programs, baseName(name))) return programs[baseName(name)] ?? 'not found';
  return isOpaque || (volume ? box.kernel.volumes.mayHoldUnknownFiles(volume) : !box.image.isComplete)
    ? assumed()
    : 'not found';
}

/** runc's words for an executable that it cannot start. */
export function runtimeRefusal(name: string, found: Program | Unrunnable): string {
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
export function findExecutable(box: Box, name: string): Program | Unrunnable {
  const found = findProgram(box, name, box.workingDir, box.env.get('PATH'));
  const node = name.includes('/') ? box.files.locate(name, box.workingDir).node : undefined;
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
