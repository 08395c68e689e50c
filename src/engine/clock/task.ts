import type { Clock, Timer } from './clock.ts';

// A large run waits millions of times, so waits and subscriptions are small objects rather than closures.

/** Something to wait for. */
export interface Wait {
  /** Arranges for `resume` to be called, and returns how to call that off. */
  begin(resume: () => void, clock: Clock): Timer;
}

/** A coroutine on the virtual clock. It yields what it waits for. */
export type Task<Result = void> = Generator<Wait, Result, void>;

const NO_TIMER: Timer = { cancel: () => undefined };

class Sleep implements Wait {
  constructor(
    private readonly time: number,
    private readonly isRelative: boolean,
    private readonly rank: number,
  ) {}

  begin(resume: () => void, clock: Clock): Timer {
    return clock.at(this.isRelative ? clock.now + this.time : Math.max(this.time, clock.now), resume, this.rank);
  }
}

export function sleep(ms: number): Wait {
  return new Sleep(ms, true, 0);
}

/** A time that has passed ends the wait at once, as a deadline does. */
export function sleepUntil(time: number, rank = 0): Wait {
  return new Sleep(time, false, rank);
}

export const forever: Wait = { begin: () => NO_TIMER };

/** It is begun once. */
class Either implements Wait, Timer {
  private firstTimer = NO_TIMER;
  private secondTimer = NO_TIMER;

  constructor(
    private readonly first: Wait,
    private readonly second: Wait,
  ) {}

  begin(resume: () => void, clock: Clock): Timer {
    this.firstTimer = this.first.begin(resume, clock);
    this.secondTimer = this.second.begin(resume, clock);
    return this;
  }

  cancel(): void {
    this.firstTimer.cancel();
    this.secondTimer.cancel();
  }
}

/** Ends with the first of the waits. The caller looks at their state to learn which it was. */
export function anyOf(...waits: Wait[]): Wait {
  let all = waits[0] ?? forever;
  for (let index = 1; index < waits.length; index++) all = new Either(all, waits[index] as Wait);
  return all;
}

class Subscription<Value> implements Timer {
  later: Subscription<Value> | null = null;

  constructor(
    private readonly list: Pick<Notifier<Value>, 'first' | 'last'>,
    /** Null once it has ended. */
    public listener: ((value: Value) => void) | null,
    public earlier: Subscription<Value> | null,
    /** The first `notify` that it hears of. */
    readonly serial: number,
  ) {}

  /** It keeps `later`, for a walk of the list that stands on it. */
  cancel(): void {
    if (!this.listener) return;
    const { list, earlier, later } = this;
    this.listener = this.earlier = null;
    if (earlier) earlier.later = later;
    else list.first = later;
    if (later) later.earlier = earlier;
    else list.last = earlier;
  }
}

/** Wakes those who wait for it, each time it is raised. */
export class Notifier<Value = void> implements Wait {
  /** The ends of a linked list, oldest first. */
  first: Subscription<Value> | null = null;
  last: Subscription<Value> | null = null;
  /** How often it has been raised. */
  count = 0;

  /** Waits for the next `notify`. */
  get next(): Wait {
    return this;
  }

  begin(listener: (value: Value) => void): Timer {
    const subscription = new Subscription(this, listener, this.last, this.count);
    if (this.last) this.last.later = subscription;
    else this.first = subscription;
    return (this.last = subscription);
  }

  /** Calls `listener` inside every `notify` until the returned function is called. */
  subscribe(listener: () => void): () => void {
    const subscription = this.begin(listener);
    return () => subscription.cancel();
  }

  /** Those who subscribe meanwhile wait for the next. */
  notify(value: Value): void {
    const serial = this.count++;
    for (let each = this.first; each !== null && each.serial <= serial; each = each.later) each.listener?.(value);
  }
}

/** A value that arrives once. */
export class Latch<Value = void> implements Wait {
  isSet = false;
  value: Value | undefined = undefined;
  private waiting: Notifier<Value> | null = null;

  /** Waits until it is set; over at once if it already is. */
  get opened(): Wait {
    return this;
  }

  begin(resume: (value: Value) => void): Timer {
    if (!this.isSet) return (this.waiting ??= new Notifier<Value>()).begin(resume);
    resume(this.value as Value);
    return NO_TIMER;
  }

  /** Later calls are ignored. */
  set(value: Value): void {
    if (this.isSet) return;
    const { waiting } = this;
    this.isSet = true;
    this.value = value;
    this.waiting = null;
    waiting?.notify(value);
  }

  /** Calls `listener` inside `set`, or now if it is set. */
  onSet(listener: (value: Value) => void): void {
    this.begin(listener);
  }

  *wait(): Task<Value> {
    if (!this.isSet) yield this;
    return this.value as Value;
  }
}

/** A running task. */
export class Fiber<Result = void> {
  /** Never set if the fiber is cancelled. */
  readonly result = new Latch<Result>();
  private timer = NO_TIMER;
  private cancelled = false;
  private isWaiting = false;

  constructor(
    private readonly clock: Clock,
    private readonly task: Task<Result>,
  ) {
    clock.soon(this.advance);
  }

  get isOver(): boolean {
    return this.cancelled || this.result.isSet;
  }

  /** Drops the task where it stands. Its `finally` blocks do not run. */
  cancel(): void {
    this.cancelled = true;
    this.timer.cancel();
  }

  private readonly advance = (): void => {
    if (this.cancelled) return;
    this.timer.cancel();
    const step = this.task.next();
    if (this.cancelled) return;
    if (step.done) return this.result.set(step.value);
    this.isWaiting = true;
    this.timer = step.value.begin(this.resume, this.clock);
  };

  /** Of several waits that end in one instant, only the first counts. */
  private readonly resume = (): void => {
    if (this.isWaiting) this.clock.soon(this.advance);
    this.isWaiting = false;
  };
}

/** Starts a task in this instant, once the present callback has returned. */
export function spawn<Result>(clock: Clock, task: Task<Result>): Fiber<Result> {
  return new Fiber(clock, task);
}

/** Tasks that end together, as those of one process do when it dies. */
export class FiberGroup {
  private fibers: Fiber<unknown>[] = [];

  constructor(private readonly clock: Clock) {}

  spawn<Result>(task: Task<Result>): Fiber<Result> {
    const fiber = new Fiber(this.clock, task);
    // Those that are over are dropped now and then, which is cheaper than hearing of each end.
    if (this.fibers.length % 16 === 15) this.fibers = this.fibers.filter(({ isOver }) => !isOver);
    this.fibers.push(fiber as Fiber<unknown>);
    return fiber;
  }

  cancelAll(): void {
    for (const fiber of this.fibers) fiber.cancel();
  }
}
