import { anyOf, sleep, type Task } from '../../clock/task.ts';
import { LoopPass } from '../kernel/kernel.ts';
import { charge, pay } from '../kernel/meter.ts';
import type { Shell, Variable } from './shell.ts';
import { runPendingTraps } from './traps.ts';

/** A loop that spins on the clock looks at it this often. */
const SPIN_STEP = 100;

/** All that one pass of a loop can hand to the next. */
interface State {
  at: number;
  version: number;
  /** What the shell has done to the world, apart from reading the clock. */
  effects: number;
  clockReads: number;
  variables: Variable[];
  rest: unknown[];
}

/** Watches the passes of one loop. After a pass that changed nothing, the next would do the same, so it need not run. */
export class Pacer {
  private last: State | undefined = undefined;
  private readonly outer: LoopPass | null;
  private pass: LoopPass | undefined = undefined;

  constructor(private readonly sh: Shell) {
    const { proc } = sh;
    this.outer = proc.pass;
    if (proc.rank === (proc.parent?.rank ?? 0)) proc.rank = proc.kernel.context.clock.newRank();
  }

  *beginPass(): Task {
    const { sh, last, pass } = this;
    const { proc } = sh;
    const { kernel } = proc;
    const output = proc.streams[1];
    while (output?.isFull && sh.pending.length === 0) yield anyOf(output.ready, sh.interrupted.next);
    let now = this.state();
    let idleAt: number | null = null;
    if (last && pass && this.isRepeat(last, now)) {
      const took = now.at - last.at;
      const readsClock = now.clockReads !== last.clockReads;
      if (took === 0 && sh.pending.length === 0) {
        yield readsClock ? anyOf(sleep(SPIN_STEP - (now.at % SPIN_STEP)), kernel.activity.next) : kernel.activity.next;
        now = this.state();
      } else if (!readsClock && pass.sleeps === 1 && pass.slept === took) {
        idleAt = kernel.version;
      }
    }
    this.last = now;
    proc.pass = this.pass = new LoopPass(this.outer, idleAt);
    if (charge(proc, false)) yield* pay(proc);
    if (sh.pending.length > 0) yield* runPendingTraps(sh);
  }

  private state(): State {
    const { proc, variables, args, status, jobs, lastJob, functions, traps, options } = this.sh;
    const { effects, clockReads } = proc.session;
    let traffic = 0;
    for (const stream of proc.streams) traffic += stream?.traffic ?? 0;
    return {
      at: proc.kernel.context.clock.now,
      version: proc.kernel.version,
      effects: effects - clockReads + traffic,
      clockReads,
      variables: variables.snapshot(),
      rest: [args, status, jobs.length, lastJob, functions, traps.size, options.size, proc.cwd],
    };
  }

  private isRepeat(last: State, now: State): boolean {
    return (
      last.version === now.version &&
      last.effects === now.effects &&
      last.rest.every((value, index) => value === now.rest[index]) &&
      this.sh.variables.isSameAs(last.variables)
    );
  }
}
