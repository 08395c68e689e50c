import type { Entry, EntryId } from '../../../trace/entry.ts';
import { forever, Latch, type Task, type Wait } from '../../clock/task.ts';
import type { Purpose } from '../contract.ts';
import type { Box } from './box.ts';
import { deliverSignal } from './delivery.ts';
import type { Kernel } from './kernel.ts';
import { type Lap, sleepInLap } from './lap.ts';
import type { Meter } from './meter.ts';
import { type Dialect, type Program, runProgram } from './program.ts';
import type { Stream } from './streams.ts';

/** The main process and all that it starts, or the same for a command run from outside. */
export interface Session {
  purpose: Purpose | 'main';
  /** Counts what makes a repeat differ without changing the pod, such as reading the clock. */
  effects: number;
  /** Counts the effects that are readings of the clock. */
  clockReads: number;
}

export type SignalHandler = ((cause: EntryId) => void) | 'ignore';

/** Why a process ends, for the entry of its container's exit. `text` is a sentence. */
export interface Ending {
  why: 'finished' | 'exit' | 'failed' | 'errexit' | 'not-found' | 'syntax' | 'error' | 'trap' | 'signal';
  text: string;
  command: string;
  data?: Entry['data'];
}

const HOUR = 3_600_000;
/** Thrown to unwind a process that has been killed by something that it did. */
const KILLED = Symbol('killed');

export class Process {
  readonly kernel: Kernel;
  readonly pid: number;
  readonly exit = new Latch<number>();
  /** By signal name. Without one, the default applies, and PID 1 has no default. */
  readonly handlers = new Map<string, SignalHandler>();
  readonly streams: (Stream | undefined)[] = [];
  /** Streams that it has put aside for the length of a redirection. */
  readonly held: (Stream | undefined)[] = [];
  /** Never changed in place, so that children can share it. */
  env: ReadonlyMap<string, string>;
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
  awaited: readonly Process[] = [];
  lap: Lap | null;
  meter: Meter;
  /** Its place among the timers of one instant. */
  rank: number;
  isStopped = false;
  private task: Task<number> | undefined;
  private stopWaiting: (() => void) | undefined;
  private isDue = false;
  private isHeld = false;

  constructor(
    readonly box: Box,
    readonly session: Session,
    readonly parent: Process | null,
    public argv: readonly string[],
    cause: EntryId,
  ) {
    this.kernel = box.kernel;
    this.env = parent?.env ?? box.env;
    this.cwd = parent?.cwd ?? box.workingDir;
    this.cause = cause;
    this.lap = parent?.lap ?? null;
    this.meter = parent?.meter ?? { owed: 0, effort: 0, at: 0 };
    this.rank = parent?.rank ?? 0;
    parent?.streams.forEach((stream, fd) => this.setStream(fd, stream));
    if (parent)
      for (const [signal, handler] of parent.handlers) if (handler === 'ignore') this.handlers.set(signal, handler);
    this.pid = box.table.add(this);
  }

  /** The last part of the path that it was started by. */
  get name(): string {
    const path = this.argv[0] ?? '';
    return path.slice(path.lastIndexOf('/') + 1);
  }

  get isMain(): boolean {
    return this.parent === null && this.session.purpose === 'main';
  }

  /** It begins once the present callback has returned, so its streams can still be set. */
  start(program: Program): this {
    this.task = runProgram(program, this, this.argv.slice(1));
    this.resume();
    return this;
  }

  spawn(argv: readonly string[], program: Program): Process {
    return new Process(this.box, this.session, this, argv, this.cause).start(program);
  }

  /** Becomes another program, as execve does. */
  replace(argv: readonly string[], program: Program): Task<number> {
    for (const [signal, handler] of this.handlers) if (handler !== 'ignore') this.handlers.delete(signal);
    this.closeHeld();
    this.box.table.announce(this);
    this.argv = argv;
    this.dialect = null;
    this.isEndless = false;
    this.box.table.announce(this);
    return runProgram(program, this, argv.slice(1));
  }

  /** Returns the exit code of the last. */
  *waitFor(...children: Process[]): Task<number> {
    this.awaited = children;
    let code = 0;
    for (const child of children) {
      if (!child.exit.isSet) yield child.exit.opened;
      code = child.exit.value ?? 0;
      this.blame = child.blame ?? this.blame;
    }
    this.awaited = [];
    return code;
  }

  *sleep(ms: number): Task {
    if (ms >= HOUR) this.isEndless = true;
    if (ms === Infinity) yield forever;
    else if (ms >= 1) yield* sleepInLap(this, Math.round(ms));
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
    for (const stream of this.held) stream?.release();
    this.held.fill(undefined);
  }

  /** Returns whether it was written. Writing to a pipe that nobody reads is fatal. */
  print(text: string, fd = 1): boolean {
    if (text === '') return true;
    const stream = this.streams[fd];
    const error = stream ? stream.write(text) : 'Bad file descriptor';
    if (error === 'Broken pipe' && !this.handlers.has('SIGPIPE') && this.pid !== 1) {
      this.signal('SIGPIPE', this.cause, this);
      throw KILLED;
    }
    return error === null;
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
    this.stopWaiting?.();
    this.task = undefined;
    this.endedAt = this.kernel.context.clock.now;
    for (const stream of this.streams.splice(0)) stream?.release();
    this.closeHeld();
    this.box.table.remove(this);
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
    this.stopWaiting?.();
    this.stopWaiting = undefined;
    this.isDue = false;
    this.isHeld = this.isStopped || this.box.frozenBy !== null;
    if (!this.task || this.isHeld) return;
    let step: IteratorResult<Wait, number>;
    try {
      step = this.task.next();
    } catch (error) {
      if (error === KILLED) return;
      throw error;
    }
    if (step.done) this.end(step.value & 255);
    else if (!this.exit.isSet) this.stopWaiting = step.value(this.resume, this.kernel.context.clock);
  };
}
