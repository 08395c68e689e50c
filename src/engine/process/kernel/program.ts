import type { Task } from '../../clock/task.ts';
import type { Process } from './process.ts';

/** What an executable does. `args` leaves out its name. It returns its exit code, at once or as a task. */
export type Program = (proc: Process, args: string[]) => number | Task<number>;

export type Dialect = 'ash' | 'dash' | 'bash';

/** What an image contains. */
export interface Image {
  /** What `sh` is; null when there is no shell. */
  shell: Dialect | null;
  hasBash: boolean;
  /** Set when `shell` is a guess, so that no script fails for the syntax that it lacks. */
  isShellAssumed?: boolean;
  /** Whose everyday programs it has. */
  tools: 'busybox' | 'gnu' | null;
  /** Whether all its programs and files are known, so that any other is really missing. */
  isComplete: boolean;
  /** Its own programs by name, which come before the everyday ones. Null marks one that it is known to lack. */
  programs?: Record<string, Program | null>;
  /** Set when it is known to name no user. */
  runsAsRoot?: boolean;
  entrypoint: string[];
  cmd: string[];
  stopSignal: string;
  env?: Record<string, string>;
  /** Contents by absolute path. A path that ends in a slash is a directory. */
  files?: Record<string, string>;
}

export function* runProgram(program: Program, proc: Process, args: string[]): Task<number> {
  const result = program(proc, args);
  return typeof result === 'number' ? result : yield* result;
}

/** A command line cut to fit into a sentence. */
export function quoteCommand(words: readonly string[]): string {
  const text = words.join(' ').slice(0, 400).trim().replace(/\s+/g, ' ');
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}
