/** Stops a run whose state the engine's own rules forbid, since its trace could not be trusted. */
export function invariant(holds: unknown, rule: string): asserts holds {
  if (!holds) throw new Error(`Podscope has broken its own rule that ${rule}. Please report this, with the text.`);
}

export interface Timer {
  cancel(): void;
}

class Scheduled implements Timer {
  /** A later timer of its instant. Only the first of such a queue is in the heap, which therefore stays small. */
  follower: Scheduled | null = null;

  constructor(
    readonly at: number,
    readonly rank: number,
    readonly sequence: number,
    /** Null once it has run or is cancelled. */
    public callback: (() => void) | null,
  ) {}

  cancel(): void {
    this.callback = null;
  }

  /** Among the timers of one instant. The heap compares instants itself, which spares most calls. */
  precedes(other: Scheduled): boolean {
    return this.rank === other.rank ? this.sequence < other.sequence : this.rank < other.rank;
  }
}

const NEVER = new Scheduled(0, 0, 0, null);
/** A prime, since most instants are whole seconds apart. */
const SLOTS = 1021;

/**
 * Virtual time in whole milliseconds. Callbacks run by time, then rank, then the order in which they were scheduled.
 * Ordinary work has rank 0. A worker that skips idle ticks takes a rank of its own, so that its place within an instant
 * does not depend on when it scheduled the tick.
 */
export class Clock {
  now = 0;
  /** How many callbacks have run. */
  steps = 0;
  private readonly heap: Scheduled[] = [];
  /**
   * The latest ordinary timer of each instant, and after `SLOTS` the latest ranked one. Instants share slots, and a timer
   * that finds its slot taken over begins another queue.
   */
  private readonly latest = new Array<Scheduled>(2 * SLOTS).fill(NEVER);
  private readonly immediate: ((() => void) | null)[] = [];
  private immediates = 0;
  private sequence = 0;
  private ranks = 0;
  private rankReached = 0;

  at(time: number, callback: () => void, rank = 0): Timer {
    const at = Math.round(time);
    invariant(at >= this.now, 'time runs forward');
    if (at === Infinity) return NEVER;
    const timer = new Scheduled(at, rank, this.sequence++, callback);
    const slot = (at % SLOTS) + (rank === 0 ? 0 : SLOTS);
    const last = this.latest[slot] as Scheduled;
    if (last.at === at && last.callback !== null && last.rank <= rank) last.follower = timer;
    else this.push(timer);
    this.latest[slot] = timer;
    return timer;
  }

  after(ms: number, callback: () => void): Timer {
    return this.at(this.now + ms, callback);
  }

  /** Runs as soon as the present callback returns, before any timer. */
  soon(callback: () => void): void {
    this.immediate[this.immediates++] = callback;
  }

  /** Whether nothing is scheduled, so that nothing will ever happen by itself. */
  get isIdle(): boolean {
    for (const first of this.heap)
      for (let timer: Scheduled | null = first; timer; timer = timer.follower) if (timer.callback) return false;
    return true;
  }

  newRank(): number {
    return ++this.ranks;
  }

  /** Whether a timer with this time and rank would already have run. */
  hasPassed(time: number, rank: number): boolean {
    return time < this.now || (time === this.now && rank <= this.rankReached);
  }

  /** Runs everything due up to `end`. `guard` is called now and then and may throw. */
  run(end: number, guard: () => void = () => undefined): void {
    const { immediate, heap } = this;
    for (;;) {
      // The list may grow while it is being run.
      for (let index = 0; index < this.immediates; index++) {
        const callback = immediate[index] as () => void;
        immediate[index] = null;
        if ((++this.steps & 1023) === 0) guard();
        callback();
      }
      this.immediates = 0;
      const next = heap.length > 0 ? (heap[0] as Scheduled) : null;
      if (next === null || next.at > end) break;
      const { at, rank, callback } = next;
      this.pop();
      if (callback === null) continue;
      if (at > this.now || rank > this.rankReached) this.rankReached = rank;
      this.now = at;
      next.callback = null;
      if ((++this.steps & 1023) === 0) guard();
      callback();
    }
    if (end !== Infinity) this.now = Math.max(this.now, end);
    this.rankReached = this.ranks;
  }

  private push(timer: Scheduled): void {
    const { heap } = this;
    let index = heap.length;
    while (index > 0) {
      const parent = heap[(index - 1) >> 1] as Scheduled;
      if (parent.at === timer.at ? parent.precedes(timer) : parent.at < timer.at) break;
      heap[index] = parent;
      index = (index - 1) >> 1;
    }
    heap[index] = timer;
  }

  private pop(): void {
    const { heap } = this;
    const first = heap[0] as Scheduled;
    let last = first.follower;
    first.follower = null;
    // Nothing can come between the ordinary timers of an instant.
    if (last !== null && last.rank === 0) return void (heap[0] = last);
    last ??= heap.pop() as Scheduled;
    const { length } = heap;
    if (length === 0) return;
    let index = 0;
    for (let place = 1; place < length; place = 2 * index + 1) {
      let child = heap[place] as Scheduled;
      const other = place + 1 < length ? (heap[place + 1] as Scheduled) : null;
      if (other && (other.at === child.at ? other.precedes(child) : other.at < child.at))
        child = heap[++place] as Scheduled;
      if (child.at === last.at ? last.precedes(child) : last.at < child.at) break;
      heap[index] = child;
      index = place;
    }
    heap[index] = last;
  }
}
