import type { SyntaxNode } from 'unbash';
import { LIMITS } from '../../../scenario/limits.ts';
import { kindOf } from '../../../scenario/model/containers.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';
import { appended } from '../../../scenario/plain.ts';
import type { Entry, EntryId } from '../../../trace/entry.ts';
import type { Basis, Fact, RunProcess, TraceRun } from '../../../trace/pod.ts';
import type { RuleId } from '../../../trace/rules.ts';
import type { Timer } from '../../clock/clock.ts';
import { forever, Latch, Notifier, sleep, sleepUntil, type Task, type Wait } from '../../clock/task.ts';
import { type Context, LimitExceeded } from '../../context.ts';
import { SmallMap } from '../../small-map.ts';
import type { Exit, Launch, Outside, PodView, Purpose, Usage } from '../contract.ts';
import { FileSystem } from '../files/file-system.ts'; // on demand: profiles
import { Volumes } from '../files/volumes.ts';
import { commandOf, declaredVariables, environmentOf, runAsOf, searchPathOf } from './environment.ts';
import { Log } from './log.ts';
import { type Call, Network, type Reply } from './network.ts';
import type { ProgramName } from './program-names.ts';
import { exitCodeFor, isFatalByDefault } from './signals.ts';
import { SilentInput, Stream } from './streams.ts';
import { ProcessTable } from './table.ts';
import { FAILS, MARGIN, type Outlook, unknownText } from './unknown.ts';

// A pod's kernel, its containers and their processes. The three refer to each other, so they share a file.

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
  /** Whether it is known to set no variables but `env`. In any other image, an unset variable may have a value. */
  hasKnownVariables?: boolean;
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

/** The shell and the everyday programs. They are handed to the kernel, so that the page can load them on demand. */
export interface Userland {
  program(name: ProgramName): Program;
  /** `syntax` is bash's for a shell that is only a guess. */
  shell(dialect: Dialect, syntax: Dialect): Program;
  parse(script: string): SyntaxNode;
}

export function* runProgram(program: Program, proc: Process, args: string[]): Task<number> {
  const result = program(proc, args);
  return typeof result === 'number' ? result : yield* result;
}

function* runAfter(delay: number, program: Program, proc: Process, args: string[]): Task<number> {
  yield sleep(delay);
  return yield* runProgram(program, proc, args);
}

/** A command line cut to fit into a sentence. */
export function quoteCommand(words: readonly string[]): string {
  const text = words.join(' ').slice(0, 400).trim().replace(/\s+/g, ' ');
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

/**
 * What the kernel asks about the things that a manifest cannot say. There is one for each pod.
 * Loops and probes that change nothing are skipped, so an observer must not count calls; and an answer that changes
 * with time must call `kernel.change()` when it does.
 */
export interface Behaviours {
  imageOf(container: Container): Image;
  /** Plays a program that is not implemented. `proc.isMain` and `proc.session.purpose` tell its role. */
  runAssumed(name: string, proc: Process, args: string[]): Task<number>;
  /** The container's main program, given what its command names (null when that is missing). Null fails the start. */
  mainProgram(instance: ContainerInstance, found: Program | null): Program | null;
  /** The commands in its script that the container is there to run. */
  mainCommands(instance: ContainerInstance): readonly { name: string; args: string[] }[];
  /** The same for a probe's, hook's or action's command, with milliseconds to add to its result. */
  execProgram?(
    instance: ContainerInstance,
    found: Program | null,
    purpose: Purpose,
  ): { program: Program | null; latency: number };
  /** Sees a signal from outside before the main process does. True keeps it from that process. */
  interceptSignal?(instance: ContainerInstance, signal: string, cause: EntryId): boolean;
  /** Decides a connection. `from` is null for the kubelet and traffic; `connect` makes it as the kernel would. */
  route?(from: Process | null, call: Call, connect: () => Reply): Reply;
  /** Sees each file that a process tests for or reads. `volume` is the one that the path lies in. */
  observeFile?(proc: Process, file: { path: string; volume: string | null; exists: boolean }): void;
  /** Whether a file that nothing has made or removed is taken to exist. `isOpaque`: its directory's content is unknown. */
  assumesFile?(proc: Process, file: { path: string; volume: string | null; isOpaque: boolean }): boolean;
  /** Why a volume cannot be used now, such as `Transport endpoint is not connected`; else null. */
  volumeError?(proc: Process, volume: string): string | null;
  /** Called when `instance.memoryLimit` or `instance.declaredMemory` has changed. */
  memoryChanged(instance: ContainerInstance, cause: EntryId): void;
  usageAt(instance: ContainerInstance, time: number): Usage;
  hangingMount?(container: Container): string | null;
  resetNetwork?(): void;
  remount?(): void;
  finish?(): void;
}

/** What the containers of one pod share. */
export class Kernel {
  /** Raised when a file, a port or a watched process has changed. */
  readonly changed = new Notifier();
  /** Raised with `changed` and by every signal. It wakes idle loops. */
  readonly activity = new Notifier();
  /** The latest run of each container, ended or not. */
  readonly instances = new SmallMap<string, ContainerInstance>();
  readonly network = new Network<Process>(this);
  readonly behaviours: Behaviours;
  private sharedTable: ProcessTable<Process> | undefined = undefined;
  private ownVolumes: Volumes | undefined = undefined;
  private outsideWatch: Timer | undefined = undefined;

  constructor(
    readonly context: Context,
    readonly pod: PodView,
    readonly outside: Outside,
    readonly userland: Userland,
    createBehaviours: (kernel: Kernel) => Behaviours,
  ) {
    this.behaviours = createBehaviours(this);
  }

  /** Counts the times that `activity` was raised. */
  get version(): number {
    return this.activity.count;
  }

  get volumes(): Volumes {
    return (this.ownVolumes ??= new Volumes(this));
  }

  get hostname(): string {
    const { spec, metadata, node } = this.pod;
    return spec.hostNetwork ? (node ?? 'node') : (spec.hostname ?? metadata.name.slice(0, 63));
  }

  change(): void {
    this.activity.notify();
    this.changed.notify();
  }

  noteActivity(): void {
    this.activity.notify();
  }

  /** The outside, whose changes are from now on changes of this pod too. */
  watchOutside(): Outside {
    this.outsideWatch ??= this.outside.changed.begin(() => this.change());
    return this.outside;
  }

  tableForContainer(): ProcessTable<Process> {
    if (!this.pod.spec.shareProcessNamespace) return new ProcessTable(this, false);
    return (this.sharedTable ??= new ProcessTable(this, true));
  }

  finish(): void {
    this.instances.forEach((instance) => instance.settle());
    this.behaviours.finish?.();
    this.outsideWatch?.cancel();
  }
}

function plainEnding({ argv }: Process, exitCode: number): Ending {
  const command = quoteCommand(argv);
  const text = `\`${command}\` ${exitCode === 0 ? 'has finished' : 'fails'}, with exit code ${exitCode}.`;
  return { why: exitCode === 0 ? 'finished' : 'failed', text, command };
}

function runsForEver(proc: Process): boolean {
  return !proc.exit.isSet && (proc.isEndless || proc.awaited.some(runsForEver));
}

const BY_CERTAINTY: readonly Basis[] = ['manifest', 'user', 'image', 'assumed'];
/** A script that opens a port or runs a trap over and over is told only this often. */
const MAX_ENTRIES_OF_A_RULE = 40;

/** One run of a container: its processes, its files and its log. */
export class ContainerInstance {
  readonly exit = new Latch<Exit>();
  readonly container: Container;
  readonly run: TraceRun;
  readonly image: Image;
  readonly argv: readonly string[];
  readonly workingDir: string;
  readonly table: ProcessTable<Process>;
  readonly log: Log;
  main: Process | undefined = undefined;
  drains = true;
  frozenBy: EntryId | null = null;
  endedBy: EntryId | null = null;
  /** Set once it has been sent its stop signal. */
  isStopping = false;
  /** How often a host outside the text has been assumed to answer it. */
  assumedAnswers = 0;
  memoryLimit = Infinity;
  /** The bytes that its programs have said they hold. */
  declaredMemory = 0;
  /** How many random numbers its programs have drawn. */
  draws = 0;
  private readonly declared: ReadonlyMap<string, string>;
  private variables: ReadonlyMap<string, string> | undefined = undefined;
  private fileSystem: FileSystem | undefined = undefined;
  private commandPath: SourcePath | null = null;
  private readonly recorded = new SmallMap<RuleId, number>();
  private missing: Map<string, EntryId> | undefined = undefined;
  private heldSignals: [string, EntryId][] | undefined = undefined;
  private isSettled = false;

  constructor(
    readonly kernel: Kernel,
    readonly launch: Launch,
  ) {
    this.container = launch.container;
    this.run = launch.run;
    this.image = kernel.behaviours.imageOf(this.container);
    this.workingDir = this.container.workingDir ?? '/';
    this.table = kernel.tableForContainer();
    this.log = new Log(kernel.context, this.run.logs);
    this.declared = declaredVariables(this);
    this.argv = commandOf(this, this.declared);
  }

  get env(): ReadonlyMap<string, string> {
    return (this.variables ??= environmentOf(this, this.declared));
  }

  get searchPath(): string {
    return searchPathOf(this, this.declared);
  }

  get stopSignal(): string {
    return this.image.stopSignal;
  }

  get files(): FileSystem {
    return (this.fileSystem ??= new FileSystem(this));
  }

  get uid(): number {
    return runAsOf(this.kernel.pod, this.container).runAsUser ?? 0;
  }

  /** Where its command stands in the text. */
  get path(): SourcePath | null {
    const { name, command, args } = this.container;
    return (this.commandPath ??= this.kernel.pod.pathOf(name, args?.length ? 'args' : command ? 'command' : 'image'));
  }

  processes(): Process[] {
    return this.table.all().filter((proc) => proc.instance === this);
  }

  begin(program: Program): void {
    const { delay, cause } = this.launch;
    const main = (this.main = new Process(
      this,
      { purpose: 'main', effects: 0, clockReads: 0 },
      null,
      this.argv,
      cause,
    ));
    main.setStream(0, this.container.stdin || this.container.tty ? new SilentInput() : new Stream());
    main.setStream(1, this.log.stdout);
    main.setStream(2, this.log.stderr);
    main.exit.onSet((exitCode) => this.mainEnded(main, exitCode));
    main.start(delay > 0 ? (proc, args) => runAfter(delay, program, proc, args) : program);
  }

  record(rule: RuleId, text: string, cause: EntryId, data?: Entry['data'], path = this.path): EntryId {
    const count = this.recorded.get(rule) ?? 0;
    if (count >= MAX_ENTRIES_OF_A_RULE && this.endedBy === null && !this.run.stop) return cause;
    if (count >= 2 * MAX_ENTRIES_OF_A_RULE) return cause;
    this.recorded.set(rule, count + 1);
    const { context, pod } = this.kernel;
    return context.record({ rule, text, cause, pod: pod.index, container: this.container.name, path, data });
  }

  /** Records once that the image lacks a program. */
  recordMissing(program: string, cause: EntryId): EntryId {
    const text = `The image ${this.container.image} has no program ${quoteCommand([program])}.`;
    const entry = this.missing?.get(program) ?? this.record('program-missing', text, cause, { program });
    (this.missing ??= new Map()).set(program, entry);
    return entry;
  }

  /** Labels something that this run rests on. Repeats are dropped. */
  note(fact: Omit<Fact, 'source'>, path?: SourcePath | null): void {
    const { process: summary } = this.run;
    if (BY_CERTAINTY.indexOf(fact.basis) > BY_CERTAINTY.indexOf(summary.basis)) summary.basis = fact.basis;
    this.kernel.pod.recorder.fact(this.container.name, fact, path === undefined ? this.path : path);
  }

  assume(key: string, value: string, text: string): void {
    if (key === 'host') this.assumedAnswers++;
    this.note({ key, value, basis: 'assumed', text });
  }

  /** Adds to what the container uses, until the process ends. */
  holdMemory(proc: Process, bytes: number): void {
    const add = (amount: number): void => {
      this.declaredMemory += amount;
      if (this.endedBy === null) this.kernel.behaviours.memoryChanged(this, proc.cause);
    };
    proc.session.effects++;
    proc.exit.onSet(() => add(-bytes));
    add(bytes);
  }

  /** A port that closes and opens within one instant stays one span. */
  openSpan(port: number, loopback: boolean): RunProcess['listeners'][number] {
    const { process } = this.run;
    const now = this.kernel.context.seconds;
    const last = process.listeners.findLast((span) => span.port === port);
    if (last?.to === now && last.loopback === loopback) return Object.assign(last, { to: null });
    const span = { port, loopback, from: now, to: null };
    if (last) process.listeners.push(span);
    else process.listeners = appended(process.listeners, span);
    return span;
  }

  signal(name: string, cause: EntryId): void {
    this.settle();
    if (name === 'SIGKILL') return this.terminate({ exitCode: 137, oomKilled: false, cause });
    if (this.frozenBy !== null) return void (this.heldSignals ??= []).push([name, cause]);
    this.isStopping ||= name === this.stopSignal || name === 'SIGTERM';
    this.log.admitLastWords();
    if (!this.kernel.behaviours.interceptSignal?.(this, name, cause)) this.main?.signal(name, cause);
  }

  terminate(exit: Exit): void {
    if (this.endedBy !== null) return;
    this.settle();
    this.endedBy = exit.cause;
    for (const proc of this.processes()) proc.end(137);
    this.log.flush();
    this.fileSystem = undefined;
    this.exit.set(exit);
  }

  // on demand: actions
  setFrozen(frozen: boolean, cause: EntryId): void {
    if (frozen === (this.frozenBy !== null) || this.endedBy !== null) return;
    const text = `${this.container.name} ${frozen ? 'hangs: it accepts connections and does nothing' : 'works again'}.`;
    const entry = this.record('container-frozen', text, cause, { frozen });
    this.frozenBy = frozen ? entry : null;
    this.kernel.change();
    if (frozen) return;
    for (const [name, sent] of this.heldSignals?.splice(0) ?? []) this.signal(name, sent);
    for (const proc of this.processes()) proc.thaw();
  }

  usageAt(time: number): Usage {
    return this.kernel.behaviours.usageAt(this, time);
  }

  setMemoryLimit(bytes: number): void {
    this.memoryLimit = bytes;
    if (this.endedBy === null) this.kernel.behaviours.memoryChanged(this, this.launch.cause);
  }

  /** Notes what the main process would do if left alone, at the last moment at which it has been. */
  settle(): void {
    if (this.isSettled || !this.main) return;
    this.isSettled = true;
    if (runsForEver(this.main)) this.run.process.endless ??= true;
  }

  private mainEnded(main: Process, exitCode: number): void {
    if (this.endedBy !== null) return;
    if (!this.isSettled && !main.killedBy) this.run.process.endless ??= main.isEndless;
    const { why, text, command, data } = main.ending ?? plainEnding(main, exitCode);
    const reason = (exitCode === 0 ? null : main.blame) ?? main.cause;
    const ending = { exitCode, why, command };
    main.cause = this.record('process-exited', text, reason, data ? { ...ending, ...data } : ending);
    this.terminate({ exitCode, oomKilled: false, cause: main.cause });
  }
}

/** The main process and all that it starts, or the same for a command run from outside. */
export interface Session {
  purpose: Purpose | 'main';
  /** Counts what makes a repeat differ without changing the pod, such as reading the clock. */
  effects: number;
  /** Counts the effects that are readings of the clock. */
  clockReads: number;
  /** The entry of its latest call beyond the pod, if that has failed. */
  failedCall?: EntryId | null;
}

export type SignalHandler = ((cause: EntryId, signal: string) => void) | 'ignore';

/** Why a process ends, for the entry of its container's exit. `text` is a sentence. */
export interface Ending {
  why: 'finished' | 'exit' | 'failed' | 'errexit' | 'not-found' | 'syntax' | 'error' | 'trap' | 'signal';
  text: string;
  command: string;
  data?: Entry['data'];
}

/** The work that a script has done since it last waited for anything. */
interface Meter {
  owed: number;
  effort: number;
  at: number;
}

const NO_CHILDREN: readonly Process[] = [];
const HOUR = 3_600_000;
const FREE_TEXT = 256;
const CHARACTERS_PER_STEP = 16;
/** Past this many, `replace` drops the calls that led to it, so that a script can exec itself for ever. */
const MAX_NESTED_EXECS = 20;
/** Thrown to unwind a process that has been killed by something that it did. */
const KILLED = Symbol('killed');

export class Process {
  readonly kernel: Kernel;
  readonly pid: number;
  readonly exit = new Latch<number>();
  /** By signal name. Without one, the default applies, and PID 1 has no default. */
  readonly handlers = new SmallMap<string, SignalHandler>();
  readonly streams: (Stream | undefined)[] = [undefined, undefined, undefined];
  /** Streams that it has put aside for the length of a redirection. */
  readonly held: (Stream | undefined)[] = [];
  cwd: string;
  /** The latest entry that explains what it is doing. */
  cause: EntryId;
  /** The entry that explains why it failed, such as the closing of the port that refused it. */
  blame: EntryId | null = null;
  ending: Ending | null = null;
  endedAt = Infinity;
  killedBy: string | null = null;
  /** Set while it runs a shell. */
  dialect: Dialect | null = null;
  /** Whether what it is doing would go on for ever. */
  isEndless = false;
  /** The children that it waits for. */
  awaited = NO_CHILDREN;
  pass: LoopPass | null;
  meter: Meter;
  /** Its place among the timers of one instant. */
  rank: number;
  isStopped = false;
  /** Set while behaviours play it: from a profile, or as a program of which not even the real name is known. */
  playedAs: 'profile' | 'unknown' | null = null;
  /** What follows from its exit status, as the nearest shell sees it; null when no shell waits for it. */
  outlook: (() => Outlook) | null;
  /** Whether the status of its latest command, or its own, is a guess. */
  hasGuessed = false;
  /** Whether it was given an option that is not simulated. */
  hasIgnoredOption = false;
  private ownEnv: ReadonlyMap<string, string> | undefined;
  private execs = 0;
  private task: Task<number> | undefined = undefined;
  private waiting: Timer | undefined = undefined;
  private isDue = false;
  private isHeld = false;

  constructor(
    readonly instance: ContainerInstance,
    readonly session: Session,
    readonly parent: Process | null,
    public argv: readonly string[],
    cause: EntryId,
  ) {
    this.kernel = instance.kernel;
    this.ownEnv = parent?.ownEnv;
    this.cwd = parent?.cwd ?? instance.workingDir;
    this.cause = cause;
    this.pass = parent?.pass ?? null;
    this.meter = parent?.meter ?? { owed: 0, effort: 0, at: 0 };
    this.rank = parent?.rank ?? 0;
    this.outlook = parent?.outlook ?? null;
    parent?.streams.forEach((stream, fd) => this.setStream(fd, stream));
    parent?.handlers.forEach((handler, signal) => handler === 'ignore' && this.handlers.set(signal, handler));
    this.pid = instance.table.add(this);
  }

  /** Never changed in place, so that children can share it. */
  get env(): ReadonlyMap<string, string> {
    return this.ownEnv ?? this.instance.env;
  }

  set env(env: ReadonlyMap<string, string>) {
    this.ownEnv = env;
  }

  /** The last part of the path that it was started by. */
  get name(): string {
    const path = this.argv[0] ?? '';
    return path.includes('/') ? path.slice(path.lastIndexOf('/') + 1) : path;
  }

  get isMain(): boolean {
    return this.parent === null && this.session.purpose === 'main';
  }

  /** Whether it belongs to the command of a container that would be restarted if that ended. */
  get shouldKeepRunning(): boolean {
    const { container, isStopping } = this.instance;
    if (this.session.purpose !== 'main' || isStopping) return false;
    const { spec } = this.kernel.pod;
    const kind = kindOf(spec, container.name);
    return kind === 'sidecar' || (kind === 'app' && spec.restartPolicy === 'Always');
  }

  /**
   * Answers a question that rests on something unknown, true standing for exit status 0. The answer is the one that lets
   * the script go where its author meant; when both do, it is `likely`. `isNegated` says that the status is the opposite.
   */
  guess(likely: boolean, isNegated = false): boolean {
    this.hasGuessed = true;
    this.noteUnknownDuration();
    const { ok, failed } = this.outlook?.() ?? { ok: 0, failed: FAILS };
    return Math.abs(ok - failed) < MARGIN ? likely : ok < failed !== isNegated;
  }

  /** The same, as an exit status. */
  guessStatus(isSuccessLikely = true): number {
    return this.guess(isSuccessLikely) ? 0 : 1;
  }

  /** Notes that its hook, if it is part of one, may really take longer than it does here. */
  // on demand: shell
  noteUnknownDuration(): void {
    const { purpose } = this.session;
    const { process } = this.instance.run;
    if ((purpose !== 'preStop' && purpose !== 'postStart') || process.unknownHooks?.includes(purpose)) return;
    process.unknownHooks = [...(process.unknownHooks ?? []), purpose];
    const text = `How long the ${purpose} hook takes is not known. What is unknown in it is played as instant.`;
    const path = this.kernel.pod.pathOf(this.instance.container.name, 'lifecycle', purpose);
    this.instance.note({ key: purpose, value: 'unknown', basis: 'assumed', text }, path);
  }

  /** Counts work against the run's limit, in commands. */
  // on demand: shell
  spend(steps: number): void {
    if ((this.kernel.context.shellSteps += steps) <= LIMITS.shellSteps) return;
    const { container, path } = this.instance;
    const limit = LIMITS.shellSteps.toLocaleString('en');
    const message = `The scripts did more than ${limit} commands' worth of work. Shorten the duration, or let the loop in ${container.name} sleep longer or handle less text.`;
    throw new LimitExceeded(message, path);
  }

  /** Counts the handling of a long text as work, which bounds both the time and the memory that scripts can take. */
  spendOnText(length: number): void {
    if (length > FREE_TEXT) this.spend((length - FREE_TEXT) / CHARACTERS_PER_STEP);
  }

  /** It begins once the present callback has returned, so its streams can still be set. */
  start(program: Program): this {
    this.task = runProgram(program, this, this.argv.slice(1));
    this.resume();
    return this;
  }

  spawn(argv: readonly string[], program: Program): Process {
    return new Process(this.instance, this.session, this, argv, this.cause).start(program);
  }

  playAs(kind: 'profile' | 'unknown'): void {
    this.playedAs = kind;
    this.instance.table.announce(this);
  }

  /** Becomes another program, as execve does. */
  // on demand: shell
  *replace(argv: readonly string[], program: Program): Task<number> {
    this.handlers.forEach((handler, signal) => handler === 'ignore' || this.handlers.delete(signal));
    this.closeHeld();
    this.instance.table.announce(this);
    this.argv = argv;
    this.dialect = null;
    this.isEndless = false;
    this.instance.table.announce(this);
    if (++this.execs <= MAX_NESTED_EXECS) return yield* runProgram(program, this, argv.slice(1));
    this.outlook = this.parent?.outlook ?? null;
    this.start(program);
    for (;;) yield forever;
  }

  /** Returns the exit code of the last. */
  *waitFor(...children: Process[]): Task<number> {
    this.awaited = children;
    let code = 0;
    for (const child of children) {
      if (!child.exit.isSet) yield child.exit.opened;
      code = child.exit.value ?? 0;
      this.blame = child.blame ?? this.blame;
      this.hasGuessed = child.hasGuessed;
    }
    this.awaited = NO_CHILDREN;
    return code;
  }

  *sleep(ms: number): Task {
    if (ms >= HOUR) this.isEndless = true;
    if (ms === Infinity) yield forever;
    else if (ms >= 1) yield* sleepInLoop(this, Math.round(ms));
  }

  /** The virtual time in milliseconds. Whatever reads it cannot be skipped as a repeat. */
  readClock(): number {
    this.session.effects++;
    this.session.clockReads++;
    return this.kernel.context.clock.now;
  }

  setStream(fd: number, stream: Stream | undefined): void {
    stream?.retain();
    this.streams[fd]?.release();
    this.streams[fd] = stream;
  }

  /** Lets go of the streams that it has put aside, when it will not return to them. */
  closeHeld(): void {
    if (this.held.length === 0) return;
    for (const stream of this.held) stream?.release();
    this.held.fill(undefined);
  }

  /** Returns whether it was written. Writing to a pipe that nobody reads is fatal. */
  print(text: string, fd = 1): boolean {
    if (text === '') return true;
    this.spendOnText(text.length);
    const stream = this.streams[fd];
    const error = stream ? stream.write(text) : 'Bad file descriptor';
    if (error === 'Broken pipe' && !this.handlers.has('SIGPIPE') && this.pid !== 1) {
      this.signal('SIGPIPE', this.cause, this);
      throw KILLED;
    }
    return error === null;
  }

  /** Hands unknown text to whatever reads its output. A log gets nothing. */
  printUnknown(label: string): void {
    if (this.streams[1]?.isReadBack) this.print(`${unknownText(label)}\n`);
  }

  /** Labels an option that it accepts and does not act on. */
  assumeHarmless(what: string): void {
    this.hasIgnoredOption = true;
    const value = `${this.name} ${what}`.slice(0, 80);
    this.instance.assume('option', value, `\`${value}\` is not simulated; it is assumed to make no difference.`);
  }

  /** Prints `name: message` to standard error and returns the exit code. */
  fail(message: string, code = 1): number {
    this.print(`${this.name}: ${message}\n`, 2);
    return code;
  }

  /** `sender` is null for a signal from outside the container. */
  signal(name: string, cause: EntryId, sender: Process | null = null): void {
    if (!this.exit.isSet) deliverSignal(this, name, cause, sender);
  }

  /** Ends it where it stands. Its `finally` blocks do not run: clean up with `exit.onSet`. */
  end(code: number): void {
    if (this.exit.isSet) return;
    this.waiting?.cancel();
    this.task = undefined;
    this.endedAt = this.kernel.context.clock.now;
    for (const stream of this.streams.splice(0)) stream?.release();
    this.closeHeld();
    this.instance.table.remove(this);
    this.exit.set(code);
  }

  /** Goes on after a stop or a freeze, if it had something to do meanwhile. */
  thaw(): void {
    if (this.isHeld) this.resume();
  }

  private readonly resume = (): void => {
    if (!this.isDue) this.kernel.context.clock.soon(this.advance);
    this.isDue = true;
  };

  private readonly advance = (): void => {
    this.waiting?.cancel();
    this.waiting = undefined;
    this.isDue = false;
    this.isHeld = this.isStopped || this.instance.frozenBy !== null;
    if (!this.task || this.isHeld) return;
    let step: IteratorResult<Wait, number>;
    try {
      step = this.task.next();
    } catch (error) {
      if (error === KILLED) return;
      if (error instanceof RangeError && /call stack/.test(error.message))
        throw new LimitExceeded(
          `A script of ${this.instance.container.name} is nested too deeply.`,
          this.instance.path,
        );
      throw error;
    }
    if (step.done) this.end(step.value & 255);
    else if (!this.exit.isSet) this.waiting = step.value.begin(this.resume, this.kernel.context.clock);
  };
}

/** Linux's rules for a signal, with those for the first process of a PID namespace. */
function deliverSignal(proc: Process, signal: string, cause: EntryId, sender: Process | null): void {
  const isForced = signal === 'SIGKILL' || signal === 'SIGSTOP';
  const handler = isForced ? undefined : proc.handlers.get(signal);
  proc.kernel.noteActivity();
  if (signal === 'SIGCONT') setStopped(proc, false);
  if (handler === 'ignore') {
    if (!proc.isMain) return;
    const text = `${proc.name} has chosen to ignore ${signal}, so it goes on.`;
    proc.instance.record('signal-discarded', text, cause, { signal, program: proc.name });
  } else if (handler) {
    handler(cause, signal);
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

// on demand: shell
function recordIgnored(proc: Process, signal: string, cause: EntryId): void {
  const children = proc.dialect
    ? proc.instance.processes().filter((other) => other !== proc && other.session === proc.session)
    : [];
  const willing = children.find((child) => typeof child.handlers.get(signal) === 'function');
  const child = willing ?? proc.awaited[0];
  const command = child ? quoteCommand(child.argv) : '';
  const text = willing
    ? `${signal} goes to the shell, which is PID 1, has no trap for it and does not pass it on. \`${command}\` never hears of it.`
    : `${proc.name} is PID 1 and has no ${proc.dialect ? 'trap' : 'handler'} for ${signal}, so Linux drops the signal.`;
  proc.instance.record('signal-ignored', text, cause, {
    signal,
    program: proc.name,
    shell: proc.dialect ?? '',
    child: command,
    pid1: willing ? 'wrapper' : proc.dialect ? 'shell' : 'program',
  });
}

/** One pass through a loop. The processes that it starts share it. */
export class LoopPass {
  sleeps = 0;
  slept = 0;

  constructor(
    readonly outer: LoopPass | null,
    /** The kernel's version, if the pass before this one changed nothing and spent all its time in one sleep. */
    readonly idleAt: number | null,
  ) {}
}

/**
 * Sleeps. In an idle loop every further pass would be the same, so the one sleep is stretched until the pod has some activity,
 * and then ends where a sleep of the skipped passes would have.
 */
// on demand: shell
function* sleepInLoop(proc: Process, ms: number): Task {
  const { context, version, activity } = proc.kernel;
  const { clock } = context;
  let isIdle = false;
  for (let pass = proc.pass; pass; pass = pass.outer) {
    pass.sleeps++;
    pass.slept += ms;
    isIdle ||= pass.idleAt === version;
  }
  let end = clock.now + ms;
  if (isIdle && context.skipsIdleTicks) {
    yield activity.next;
    if (clock.now > end) end += Math.ceil((clock.now - end) / ms) * ms;
    if (clock.hasPassed(end, proc.rank)) end += ms;
  }
  yield sleepUntil(end, proc.rank);
}
