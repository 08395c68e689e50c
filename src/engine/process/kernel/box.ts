import type { Container } from '../../../scenario/model/pod.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';
import type { Entry, EntryId } from '../../../trace/entry.ts';
import type { TraceRun } from '../../../trace/pod.ts';
import type { Basis, Fact, RunProcess } from '../../../trace/process.ts';
import type { RuleId } from '../../../trace/rules/index.ts';
import { Latch, sleep } from '../../clock/task.ts';
import type { ContainerProcess, Exec, Exit, Launch, Purpose, Usage } from '../contract.ts';
import { FileSystem } from '../files/file-system.ts';
import { buildEnvironment, commandOf } from './environment.ts';
import { execIn } from './exec.ts';
import type { Kernel } from './kernel.ts';
import { Log } from './log.ts';
import { Process } from './process.ts';
import { type Image, type Program, quoteCommand, runProgram } from './program.ts';
import { SilentInput, Stream } from './streams.ts';
import type { ProcessTable } from './table.ts';
import { runAsOf } from './user.ts';

const BY_CERTAINTY: readonly Basis[] = ['manifest', 'user', 'image', 'assumed'];
/** A script that opens a port or runs a trap over and over is told only this often. */
const MAX_ENTRIES_OF_A_RULE = 40;
const MAX_FACTS = 60;

/** One run of a container: its processes, its files and its log. */
export class Box implements ContainerProcess {
  readonly exit = new Latch<Exit>();
  readonly container: Container;
  readonly run: TraceRun;
  readonly image: Image;
  readonly env: ReadonlyMap<string, string>;
  readonly argv: string[];
  readonly workingDir: string;
  readonly table: ProcessTable;
  readonly log: Log;
  main: Process | undefined;
  frozenBy: EntryId | null = null;
  endedBy: EntryId | null = null;
  memoryLimit = Infinity;
  /** The bytes that its programs have said they hold. */
  declaredMemory = 0;
  /** How many random numbers its programs have drawn. */
  draws = 0;
  private fileSystem: FileSystem | undefined;
  private readonly recorded = new Map<RuleId, number>();
  private readonly missing = new Map<string, EntryId>();
  private readonly heldSignals: [string, EntryId][] = [];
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
    const { env, declared } = buildEnvironment(this);
    this.env = env;
    this.argv = commandOf(this, declared);
  }

  get stopSignal(): string {
    return this.image.stopSignal;
  }

  get files(): FileSystem {
    return (this.fileSystem ??= new FileSystem(this));
  }

  get uid(): number {
    return runAsOf(this.kernel, this.container).runAsUser ?? 0;
  }

  /** Where its command stands in the text. */
  get path(): SourcePath | null {
    const { name, command, args } = this.container;
    return this.kernel.pod.pathOf(name, args?.length ? 'args' : command ? 'command' : 'image');
  }

  processes(): Process[] {
    return this.table.all().filter((proc) => proc.box === this);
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
    main.start(function* (proc, args) {
      if (delay > 0) yield sleep(delay);
      return yield* runProgram(program, proc, args);
    });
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
    const entry = this.missing.get(program) ?? this.record('program-missing', text, cause, { program });
    this.missing.set(program, entry);
    return entry;
  }

  /** Labels something that this run rests on. Repeats are dropped. */
  note(fact: Omit<Fact, 'source'>, path?: SourcePath | null): void {
    const { process: summary } = this.run;
    if (BY_CERTAINTY.indexOf(fact.basis) > BY_CERTAINTY.indexOf(summary.basis)) summary.basis = fact.basis;
    const facts = this.kernel.pod.trace.containers.find(({ name }) => name === this.container.name)?.facts;
    if (!facts || facts.length >= MAX_FACTS) return;
    if (facts.some(({ key, value }) => key === fact.key && value === fact.value)) return;
    const where = path === undefined ? this.path : path;
    facts.push({ ...fact, source: where && this.kernel.context.scenario.locate(where) });
  }

  assume(key: string, value: string, text: string): void {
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
    const { listeners } = this.run.process;
    const now = this.kernel.context.seconds;
    const last = listeners.findLast((span) => span.port === port);
    if (last?.to === now && last.loopback === loopback) return Object.assign(last, { to: null });
    const span = { port, loopback, from: now, to: null };
    listeners.push(span);
    return span;
  }

  signal(name: string, cause: EntryId): void {
    this.settle();
    if (name === 'SIGKILL') return this.terminate({ exitCode: 137, oomKilled: false, cause });
    if (this.frozenBy !== null) return void this.heldSignals.push([name, cause]);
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

  setFrozen(frozen: boolean, cause: EntryId): void {
    if (frozen === (this.frozenBy !== null) || this.endedBy !== null) return;
    const text = `${this.container.name} ${frozen ? 'hangs: it accepts connections and does nothing' : 'works again'}.`;
    const entry = this.record('container-frozen', text, cause, { frozen });
    this.frozenBy = frozen ? entry : null;
    this.kernel.change();
    if (frozen) return;
    for (const [name, sent] of this.heldSignals.splice(0)) this.signal(name, sent);
    for (const proc of this.processes()) proc.thaw();
  }

  exec(command: string[], purpose: Purpose, cause: EntryId): Exec {
    return execIn(this, command, purpose, cause);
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
    const isEndless = (proc: Process): boolean => !proc.exit.isSet && (proc.isEndless || proc.awaited.some(isEndless));
    if (isEndless(this.main)) this.run.process.endless ??= true;
  }

  private mainEnded(main: Process, exitCode: number): void {
    if (this.endedBy !== null) return;
    if (!this.isSettled && !main.killedBy) this.run.process.endless ??= main.isEndless;
    const command = quoteCommand(main.argv);
    const { text, data, ...ending } = main.ending ?? {
      why: exitCode === 0 ? 'finished' : 'failed',
      text: `\`${command}\` ${exitCode === 0 ? 'has finished' : 'fails'}, with exit code ${exitCode}.`,
      command,
      data: undefined,
    };
    const reason = (exitCode === 0 ? null : main.blame) ?? main.cause;
    main.cause = this.record('process-exited', text, reason, { exitCode, ...ending, ...data });
    this.terminate({ exitCode, oomKilled: false, cause: main.cause });
  }
}
