import { sleepUntil, type Task } from '../../clock/task.ts';
import type { Process } from './process.ts';

/** One pass through a loop. The processes that it starts share it. */
export class Lap {
  sleeps = 0;
  slept = 0;

  constructor(
    readonly outer: Lap | null,
    /** The kernel's version, if the pass before this one changed nothing and spent all its time in one sleep. */
    readonly idleAt: number | null,
  ) {}
}

/**
 * Sleeps. In an idle loop every further pass would be the same, so the one sleep is stretched until something stirs,
 * and then ends where a sleep of the skipped passes would have.
 */
export function* sleepInLap(proc: Process, ms: number): Task {
  const { context, version, stirred } = proc.kernel;
  const { clock } = context;
  let isIdle = false;
  for (let lap = proc.lap; lap; lap = lap.outer) {
    lap.sleeps++;
    lap.slept += ms;
    isIdle ||= lap.idleAt === version;
  }
  let end = clock.now + ms;
  if (isIdle && context.skipsIdleTicks) {
    yield stirred.next;
    if (clock.now > end) end += Math.ceil((clock.now - end) / ms) * ms;
    if (clock.hasPassed(end, proc.rank)) end += ms;
  }
  yield sleepUntil(end, proc.rank);
}
