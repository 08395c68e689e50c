import type { Function as FunctionNode, Statement, Word } from 'unbash';
import type { EntryId } from '../../../trace/entry.ts';
import { Notifier, type Task } from '../../clock/task.ts';
import { type Dialect, type Ending, type Process, quoteCommand } from '../kernel/kernel.ts';
import { MAX_TEXT } from '../kernel/streams.ts';
import { assignedIn, type Circumstances, type Node, outlookOfContainer, Scope, type Ways, waysTo } from './outlook.ts';

export interface Variable {
  readonly value?: string | undefined;
  /** An array's elements, by index or key. */
  readonly items?: ReadonlyMap<string, string> | undefined;
  readonly isAssociative?: boolean;
  readonly isInteger?: boolean;
  readonly isExported?: boolean;
  readonly isReadonly?: boolean;
  /** Set when a guess decided its value, so that a test of it is a guess too. */
  readonly isGuessed?: boolean;
}

/** A shell's variables, as changes to the environment that it was started with. */
class Variables {
  private exported: ReadonlyMap<string, string> | undefined;

  constructor(
    private readonly inherited: ReadonlyMap<string, string>,
    private readonly own = new Map<string, Variable>(),
  ) {
    if (own.size === 0) this.exported = inherited;
  }

  find(name: string): Variable {
    const own = this.own.get(name);
    if (own) return own;
    const value = this.inherited.get(name);
    return value === undefined ? {} : { value, isExported: true };
  }

  get(name: string): string | undefined {
    const own = this.own.get(name);
    return own ? (own.value ?? own.items?.get('0')) : this.inherited.get(name);
  }

  /** Whether the script has set or unset it. */
  isOwn(name: string): boolean {
    return this.own.has(name);
  }

  isGuessed(name: string): boolean {
    return this.own.get(name)?.isGuessed === true;
  }

  put(name: string, variable: Variable): void {
    if (variable.isExported || this.find(name).isExported) this.exported = undefined;
    this.own.set(name, variable);
  }

  names(): string[] {
    const all = new Set([...this.inherited.keys(), ...this.own.keys()]);
    return [...all].filter((name) => this.get(name) !== undefined).sort();
  }

  environment(): ReadonlyMap<string, string> {
    if (this.exported) return this.exported;
    const env = new Map(this.inherited);
    for (const [name, { value, isExported }] of this.own) {
      if (isExported && value !== undefined) env.set(name, value);
      else env.delete(name);
    }
    return (this.exported = env);
  }

  copy(): Variables {
    const copy = new Variables(this.inherited, new Map(this.own));
    copy.exported = this.exported;
    return copy;
  }

  snapshot(): Variable[] {
    return [...this.own.values()];
  }

  isSameAs(snapshot: readonly Variable[]): boolean {
    let index = 0;
    for (const { value, items } of this.own.values()) {
      const earlier = snapshot[index++];
      if (!earlier || earlier.value !== value || earlier.items !== items) return false;
    }
    return true;
  }
}

/** Thrown to leave the shell. It is no Error, since a stack trace would cost more than the script. */
export class ShellExit {
  constructor(
    readonly code: number,
    readonly why: Ending['why'],
    /** Set once the shell has become another program. */
    readonly isReplaced = false,
  ) {}
}

/** Where the running commands were written. */
export interface Source {
  text: string;
  /** The number that messages give to its first line. */
  firstLine: number;
}

/** One wording for all shells, or one for each. Dash's is BusyBox's unless it is given. */
export type Wording = string | { ash: string; dash?: string; bash: string };

/** The language is recursive: a word may hold a script, and a sum a word. The lower layers get back to the top through this. */
export interface Interpreter {
  runList(sh: Shell, statements: readonly Statement[], isTail: boolean): Task<number>;
  /** Runs a script, or the text of an `eval` or a trap. */
  runText(sh: Shell, text: string, kind: 'source' | 'eval' | 'trap'): Task<number>;
  expandText(sh: Shell, word: Word): Task<string>;
}

/** The state of one shell or subshell. */
export class Shell {
  variables: Variables;
  functions = new Map<string, { body: FunctionNode['body']; source: Source }>();
  /** By long name, such as `errexit`. */
  options = new Set<string>();
  /** `$0`, and whether it was given rather than taken from the shell's own name. */
  name: string;
  isNamed = false;
  args: string[] = [];
  status = 0;
  isStatusGuessed = false;
  /** Counts the readings of values that a guess decided. */
  guessesRead = 0;
  /** Counts the unknown lists that it has looped over or read from. */
  unknownLists = 0;
  pipeStatus: number[] = [];
  /** The status of the latest command substitution in the present command. */
  substitutionStatus = 0;
  /** `$$` */
  pid: number;
  startedAt: number;
  lastJob: number | undefined = undefined;
  jobs: Process[] = [];
  /** The exit codes of the jobs that it has waited for, by PID. */
  readonly waited = new Map<number, number>();
  /** The parent's jobs, which `$(jobs -p)` lists, except in dash. */
  listedJobs: readonly Process[] = [];
  readonly traps = new Map<string, string>();
  readonly pending: { signal: string; cause: EntryId; at: number }[] = [];
  readonly interrupted = new Notifier();
  /** The signal whose trap is running. */
  runningTrap: string | null = null;
  /** What a bare `exit` in the EXIT trap returns. */
  statusBeforeTrap: number | undefined = undefined;
  /** Set once it has sourced a file that is not known. */
  hasUnknownVariables = false;
  /** How far `getopts` is into a group of letters. */
  optionOffset = 0;
  /** Set inside `wait`, which a trap cuts short. */
  isInterruptible = false;
  jump: { kind: 'break' | 'continue' | 'return'; levels: number } | null = null;
  loops = 0;
  depth = 0;
  /** Above 0 while a failure is being tested for, which turns `set -e` off. */
  tested = 0;
  /** For each running function, what its locals hide. */
  locals: Map<string, Variable>[] = [];
  source: Source = { text: '', firstLine: 1 };
  /** The range of the latest command in `commandSource`. */
  command = { pos: 0, end: 0 };
  commandSource = this.source;
  /** The builtin that is running, which messages name. */
  builtin: string | null = null;
  /** The innermost script or function that is running, and its latest command. */
  scope: Scope;
  node: Node | undefined = undefined;

  constructor(
    readonly interpreter: Interpreter,
    readonly proc: Process,
    readonly dialect: Dialect,
    /** Whose syntax it accepts: bash's, when the image's shell is only a guess. */
    readonly syntax: Dialect,
    variables = new Variables(proc.env),
  ) {
    this.variables = variables;
    this.name = proc.argv[0] ?? 'sh';
    this.pid = proc.pid;
    this.startedAt = proc.kernel.context.clock.now;
    proc.dialect = dialect;
    const outer = proc.outlook;
    this.scope = new Scope([], '', ({ mains }) => waysTo(outer?.() ?? outlookOfContainer(mains !== null)));
    proc.outlook = () => this.scope.waysFrom(this.node, this.circumstances).next;
  }

  get circumstances(): Circumstances {
    const { proc, functions, options } = this;
    const mains = proc.shouldKeepRunning ? proc.kernel.behaviours.mainCommands(proc.instance) : null;
    return { mains, functions, errexit: options.has('errexit') };
  }

  /** Begins a script or function in the place of the present command. `adapt` says how its jumps differ from that one's. */
  enter(body: readonly Statement[] | Node, adapt: (ways: Ways) => Ways): void {
    const { scope, node } = this;
    this.scope = new Scope(body, this.source.text, (circumstances) => adapt(scope.waysFrom(node, circumstances)));
  }

  /** Marks the variables that a compound command assigns, after a guess has decided which of its parts run. */
  doubtVariablesOf(node: Node): void {
    for (const name of assignedIn(node)) this.variables.put(name, { ...this.variables.find(name), isGuessed: true });
  }

  get commandText(): string {
    return quoteCommand([this.commandSource.text.slice(this.command.pos, this.command.end)]);
  }

  get line(): number {
    return this.commandSource.firstLine + this.commandSource.text.slice(0, this.command.pos).split('\n').length - 1;
  }

  at(node: { pos: number; end: number }): void {
    this.command = node;
    this.commandSource = this.source;
  }

  /** The subshell that runs in a child process. */
  copyInto(proc: Process): Shell {
    const copy = new Shell(this.interpreter, proc, this.dialect, this.syntax, this.variables.copy());
    const { name, isNamed, args, status, pid, startedAt, lastJob, tested, source, depth, loops } = this;
    Object.assign(copy, { name, isNamed, args, status, pid, startedAt, lastJob, tested, source, depth, loops });
    copy.functions = this.functions;
    copy.hasUnknownVariables = this.hasUnknownVariables;
    copy.isStatusGuessed = this.isStatusGuessed;
    copy.scope = this.scope;
    copy.node = this.node;
    if (this.syntax !== 'dash') copy.listedJobs = this.jobs;
    copy.options = new Set(this.options);
    if (this.locals.length > 0) copy.locals = [new Map()];
    return copy;
  }

  assign(name: string, value: string): void {
    const old = this.variables.find(name);
    if (old.isReadonly) this.abort({ ash: `${name}: is read only`, bash: `${name}: readonly variable` });
    if (value.length > MAX_TEXT) this.abort('out of memory');
    this.proc.spendOnText(value.length / 16);
    const isExported = old.isExported === true || this.options.has('allexport');
    this.variables.put(
      name,
      old.items
        ? { ...old, items: new Map(old.items).set('0', value) }
        : { value, isExported, isInteger: old.isInteger ?? false },
    );
  }

  /** Prints an error with the prefix that this shell gives it, and returns the status. */
  complain(wording: Wording, status = 1): number {
    const { dialect, name, line } = this;
    const message = typeof wording === 'string' ? wording : (wording[dialect] ?? wording.ash);
    const builtin = this.builtin === null ? '' : `${this.builtin}: `;
    const prefix = {
      ash: `${builtin}${this.isNamed || builtin ? `line ${line}: ` : ''}`,
      dash: `${line}: ${builtin}`,
      bash: `line ${line}: ${builtin}`,
    }[dialect];
    this.proc.print(`${name}: ${prefix}${message}\n`, 2);
    return status;
  }

  /** An error that ends a script. */
  abort(wording: Wording, bashStatus = 1): never {
    throw new ShellExit(this.complain(wording, this.dialect === 'bash' ? bashStatus : 2), 'error');
  }
}

export function quoteWord(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
