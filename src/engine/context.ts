import type { Scenario } from '../scenario/model/scenario.ts';
import type { SourcePath } from '../scenario/model/source.ts';
import type { Entry, EntryId } from '../trace/entry.ts';
import type { RuleId } from '../trace/rules/index.ts';
import type { Trace } from '../trace/trace.ts';
import { Clock } from './clock/clock.ts';
import { draw, type RandomKey } from './clock/random.ts';

export interface Happening {
  rule: RuleId;
  text: string;
  cause: EntryId | null;
  pod?: number | undefined;
  container?: string | undefined;
  path?: SourcePath | null | undefined;
  data?: Entry['data'];
}

/** Ends a run that has passed a stated limit. */
export class LimitExceeded extends Error {
  constructor(
    message: string,
    readonly path: SourcePath | null = null,
  ) {
    super(message);
  }
}

/** What every part of the engine shares in one run. The engine counts milliseconds; the trace holds seconds. */
export class Context {
  readonly clock = new Clock();
  readonly seed: number;
  /** How many commands the scripts of all pods have run. */
  shellSteps = 0;

  constructor(
    readonly scenario: Scenario,
    readonly trace: Trace,
    /** False makes idle workers take every tick, which must give the same trace. */
    readonly skipsIdleTicks = true,
  ) {
    this.seed = scenario.settings.seed ?? 1;
  }

  /** The present, in the trace's unit. */
  get seconds(): number {
    return this.clock.now / 1000;
  }

  random(...key: RandomKey): number {
    return draw(this.seed, key);
  }

  record({ rule, text, cause, pod, container, path, data }: Happening): EntryId {
    const id = this.trace.entries.length;
    const source = path ? this.scenario.locate(path) : null;
    const entry: Entry = {
      id,
      at: this.seconds,
      rule,
      text,
      cause,
      pod: pod ?? null,
      container: container ?? null,
      source,
    };
    if (data) entry.data = data;
    this.trace.entries.push(entry);
    return id;
  }

  /** Flags something that the run cannot play as written. Repeats are dropped. */
  warn(path: SourcePath, message: string): void {
    const range = this.scenario.locate(path);
    const { warnings } = this.trace;
    if (warnings.some((warning) => warning.message === message && warning.line === range.line)) return;
    warnings.push({ field: null, message, ...range });
  }
}
