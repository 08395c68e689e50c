import type { Task } from '../../../clock/task.ts';
import { openInput, readAll } from '../../files/open.ts';
import { lookFor } from '../../files/operations.ts';
import { normalizePath } from '../../files/paths.ts';
import { isUnknown } from '../../kernel/unknown.ts';
import { pathOfProgram } from '../../programs/system.ts';
import { runText } from '../execute.ts';
import { type Shell, ShellExit } from '../shell.ts';
import { replaceShell, resolve, runNamed } from '../simple-command.ts';
import { findBuiltin } from './index.ts';

export function numberArgument(sh: Shell, text: string | undefined, otherwise: number): number {
  if (text === undefined || isUnknown(text)) return otherwise;
  if (!(sh.syntax === 'bash' ? /^-?\d+$/ : /^\d+$/).test(text)) {
    sh.abort({ ash: `Illegal number: ${text}`, bash: `${text}: numeric argument required` }, 2);
  }
  return Number(text);
}

export function exit(sh: Shell, [code]: string[]): never {
  throw new ShellExit(numberArgument(sh, code, sh.statusBeforeTrap ?? sh.status) & 255, 'exit');
}

export function returnBuiltin(sh: Shell, [code]: string[]): number {
  const status = numberArgument(sh, code, sh.status) & 255;
  sh.jump = { kind: 'return', levels: 1 };
  return status;
}

export function loopJump(sh: Shell, [count]: string[]): number {
  const levels = Math.min(numberArgument(sh, count, 1), sh.loops);
  if (levels > 0) sh.jump = { kind: sh.builtin === 'break' ? 'break' : 'continue', levels };
  return 0;
}

export function evalBuiltin(sh: Shell, args: string[]): Task<number> {
  if (sh.dialect === 'bash') sh.builtin = null;
  return runText(sh, args.join(' '));
}

export function* source(sh: Shell, [path = '', ...rest]: string[]): Task<number> {
  const input = yield* openInput(sh.proc, path);
  if (typeof input === 'string') {
    if (sh.dialect === 'bash') return sh.complain(`${path}: ${input}`);
    sh.abort({ ash: `can't open '${path}': ${input}`, dash: `cannot open ${path}: No such file`, bash: '' });
  }
  const text = yield* readAll(input);
  if (isUnknown(text.slice(0, 1))) {
    sh.hasUnknownVariables = true;
    return 0;
  }
  const { args } = sh;
  if (rest.length > 0) sh.args = rest;
  sh.builtin = sh.dialect === 'ash' ? path : null;
  const status = yield* runText(sh, text, 1);
  if (rest.length > 0) sh.args = args;
  if (sh.jump?.kind === 'return') sh.jump = null;
  return status;
}

export function* exec(sh: Shell, args: string[]): Task<number> {
  const argv = args.slice(args[0] === '--' ? 1 : args[0] === '-a' ? 2 : 0);
  if (argv[0] === undefined) return 0;
  const program = resolve(sh, argv[0]);
  if (typeof program === 'number') throw new ShellExit(program, 'failed');
  return yield* replaceShell(sh, argv, program);
}

function describeNames(sh: Shell, names: string[], isVerbose: boolean): number {
  let status = 0;
  for (const name of names) {
    const kind = sh.functions.has(name) ? 'a function' : findBuiltin(sh, name) ? 'a shell builtin' : null;
    const path = kind ? name : pathOfProgram(sh.proc, name, sh.variables.get('PATH'));
    if (path) sh.proc.print(isVerbose ? `${name} is ${kind ?? path}\n` : `${path}\n`);
    else if (isVerbose) sh.proc.print(`${name}: not found\n`);
    if (!path) status = sh.dialect === 'bash' ? 1 : 127;
  }
  return status;
}

export function type(sh: Shell, args: string[]): number {
  const names = args.filter((arg) => !arg.startsWith('-'));
  return describeNames(sh, names, names.length === args.length);
}

export function* command(sh: Shell, args: string[]): Task<number> {
  const [first, ...rest] = args;
  if (first === '-v' || first === '-V') return describeNames(sh, rest, first === '-V');
  const argv = first === '-p' || first === '--' ? rest : args;
  while (argv[0] === 'command' || argv[0] === 'builtin') argv.shift();
  sh.builtin = null;
  return argv.length === 0 ? 0 : yield* runNamed(sh, argv);
}

export function cd(sh: Shell, args: string[]): number {
  const { proc, variables } = sh;
  const given = args.find((arg) => !/^-[LP-]$/.test(arg)) ?? variables.get('HOME') ?? '/';
  const target = given === '-' ? (variables.get('OLDPWD') ?? proc.cwd) : given;
  const path = normalizePath(target, proc.cwd);
  const { node, error } = lookFor(proc, path);
  if (node?.kind !== 'directory' && !(node?.kind === 'file' && node.isAssumed)) {
    const reason = node ? 'Not a directory' : error;
    const wording = {
      ash: `can't cd to ${target}: ${reason}`,
      dash: `can't cd to ${target}`,
      bash: `${target}: ${reason}`,
    };
    return sh.complain(wording, sh.dialect === 'bash' ? 1 : 2);
  }
  sh.assign('OLDPWD', proc.cwd);
  sh.assign('PWD', (proc.cwd = path));
  if (given === '-') proc.print(`${path}\n`);
  return 0;
}
