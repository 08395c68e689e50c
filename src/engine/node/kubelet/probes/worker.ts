import { kindOf, PROBE_FIELDS } from '../../../../scenario/model/containers.ts';
import type { Probe, ProbeType } from '../../../../scenario/model/pod.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import type { ProbeRun } from '../../../../trace/pod.ts';
import { containerStatusOf, isTerminal } from '../../../../trace/status.ts';
import type { Pod } from '../../../api/pod.ts';
import type { Clock, Timer } from '../../../clock/clock.ts';
import { LATENCY } from '../../../clock/latencies.ts';
import {
  type Fiber,
  type FiberGroup,
  forever,
  type Notifier,
  sleep,
  sleepUntil,
  type Task,
  type Wait,
} from '../../../clock/task.ts';
import type { Instance } from '../../runtime.ts';
import { restartsAfter, type SyncedPod } from '../restart-policy.ts';
import type { StatusManager } from '../status/manager.ts';
import { type Attempt, attemptProbe, type ProbeTarget } from './attempt.ts';

export type ProbeResult = 'success' | 'failure' | 'unknown';

export interface ProbeInputs extends SyncedPod, ProbeTarget {
  readonly status: StatusManager;
  /** Tasks that die with the kubelet. */
  readonly fibers: FiberGroup;
  readonly kubeletRestartedAt: number | null;
  /** What made the kubelet take the pod on. */
  readonly firstCause: EntryId;
  /** Asks for a sync. */
  trigger(cause: EntryId | null): void;
}

/** Where a worker's results go. */
export interface ProbeResults {
  /** Raised by anything that could change a probe's result. */
  readonly inputsChanged: Notifier;
  store(instance: Instance, type: ProbeType, result: ProbeResult, cause: EntryId): void;
  verdict(instance: Instance, type: ProbeType): { result: ProbeResult } | undefined;
  /** Says that a worker has nothing left to probe. */
  retire(container: string, type: ProbeType): void;
  forget(instance: Instance, type: ProbeType): void;
}

const INITIAL_RESULT = { startup: 'unknown', readiness: 'failure', liveness: 'success' } as const;

/** One probe of one container, across its restarts. Mirrors prober/worker.go. */
export class ProbeWorker {
  readonly ticker: Ticker;
  private readonly fiber: Fiber;
  private readonly history: ProbeHistory;
  private instance: Instance | undefined = undefined;
  private isOnHold = false;
  private lastResult: ProbeResult = 'unknown';
  private resultRun = 0;
  /** The attempt that the worker repeats in its sleep. */
  private repeating: Attempt | undefined = undefined;

  constructor(
    private readonly worker: ProbeInputs,
    private readonly results: ProbeResults,
    private readonly container: string,
    private readonly type: ProbeType,
    private readonly probe: Probe,
  ) {
    const period = probe.periodSeconds * 1000;
    this.ticker = new Ticker(worker.pod.context.clock, period, worker.features.has('manualProbeRestartsPeriod'));
    this.history = new ProbeHistory(worker.pod, type, period);
    this.fiber = worker.fibers.spawn(this.run());
  }

  stop(): void {
    this.catchUp();
    this.fiber.cancel();
    if (this.instance) this.results.forget(this.instance, this.type);
  }

  private *run(): Task {
    const { ticker, worker } = this;
    const { clock } = worker.pod.context;
    // A young kubelet spreads its probes out, by a random part of the period. Its mean keeps every prediction close.
    if (clock.now - (worker.kubeletRestartedAt ?? -Infinity) < ticker.period) {
      yield sleep(ticker.period / 2);
      ticker.next = clock.now + ticker.period;
    }
    const { inputsChanged } = this.results;
    for (;;) {
      const changes = inputsChanged.count;
      const target = this.findTarget();
      if (target === 'ended') return this.results.retire(this.container, this.type);
      // The later ticks of an idle or a repeating worker are the same until the pod changes.
      let isSteady = target === 'idle';
      let repeated: Attempt | undefined;
      if (typeof target !== 'string') {
        const startedAt = clock.now;
        const begun = attemptProbe(worker, target, this.type, this.probe);
        repeated = 'delay' in begun ? begun : yield* begun;
        yield sleepUntil(clock.now + repeated.delay, ticker.rank);
        const isSettled = this.count(target, repeated, this.history.add(target, repeated, startedAt));
        isSteady = isSettled && repeated.repeatable && repeated.delay < ticker.period;
      }
      const isBehind = ticker.isTriggered || ticker.next <= clock.now;
      if (isSteady && inputsChanged.count === changes && !isBehind && worker.pod.context.skipsIdleTicks) {
        // It sleeps through the ticks that would change nothing, then accounts for them.
        this.repeating = repeated;
        yield ticker.orTrigger(inputsChanged);
        const unfinishedAt = this.catchUp();
        if (unfinishedAt !== undefined && repeated) {
          yield sleepUntil(unfinishedAt + repeated.delay, ticker.rank);
          this.history.add(target as Instance, repeated, unfinishedAt);
        }
      }
      if (!ticker.isTriggered && ticker.next >= clock.now) yield ticker.orTrigger(sleepUntil(ticker.next, ticker.rank));
      ticker.take();
    }
  }

  /** Records the attempts that were slept through. Returns the start of the last if it is still under way. */
  private catchUp(): number | undefined {
    const { ticker, instance, repeating } = this;
    const from = ticker.next;
    const missed = ticker.skipMissed();
    this.repeating = undefined;
    if (!missed || !repeating || !instance) return undefined;
    const lastAt = ticker.next - ticker.period;
    const isOver = this.worker.pod.context.clock.hasPassed(lastAt + repeating.delay, ticker.rank);
    if (isOver || missed > 1) this.history.add(instance, repeating, from, isOver ? missed : missed - 1);
    return isOver ? undefined : lastAt;
  }

  /** Mirrors `doProbe` up to the probe itself. Returns the instance to probe, or why there is none. */
  private findTarget(): Instance | 'ended' | 'busy' | 'idle' {
    const { worker, type } = this;
    const { clock } = worker.pod.context;
    const { cached } = worker.status;
    if (isTerminal(cached.phase)) return 'ended';
    const status = containerStatusOf(cached, this.container);
    const id = status?.containerID;
    if (!status || !id) return 'idle';
    const instance = this.instance?.id === id ? this.instance : worker.runtime.byId(this.container, id);
    if (!instance) return 'idle';

    if (instance !== this.instance) {
      if (this.instance) this.results.forget(this.instance, type);
      this.instance = instance;
      this.isOnHold = false;
      if (!this.results.verdict(instance, type))
        this.results.store(instance, type, INITIAL_RESULT[type], this.explainInitial(instance));
    }
    if (this.isOnHold) return 'idle';
    if (!status.state.running) {
      if (this.results.verdict(instance, type)?.result !== 'failure')
        this.results.store(instance, type, 'failure', instance.ending?.entry ?? instance.startEntry);
      return status.state.terminated && !this.outlives(instance, status.state.terminated.exitCode) ? 'ended' : 'idle';
    }
    if (clock.now < instance.startedAt - LATENCY.timestampTruncation + this.probe.initialDelaySeconds * 1000)
      return 'busy';
    return status.started === (type === 'startup') ? 'idle' : instance;
  }

  /** A container that was running before the kubelet's restart loses its results, which needs saying. */
  private explainInitial({ name, startedAt, startEntry }: Instance): EntryId {
    const { pod, kubeletRestartedAt } = this.worker;
    if (kubeletRestartedAt === null || startedAt >= kubeletRestartedAt || this.type === 'liveness') return startEntry;
    const text = `The restarted kubelet has no result for the ${this.type} probe of ${name}, so it counts it as not passed.`;
    const path = pod.pathOf(name, `${this.type}Probe`);
    return pod.record({ rule: 'probe-forgotten', text, cause: this.worker.firstCause, container: name, path });
  }

  private outlives(instance: Instance, exitCode: number): boolean {
    const { spec, features } = this.worker;
    if (features.has('ContainerRestartRules')) return restartsAfter(spec, instance.spec, exitCode);
    return (
      spec.restartPolicy !== 'Never' ||
      (features.has('sidecarProbesSurviveNever') && kindOf(spec, instance.name) === 'sidecar')
    );
  }

  /** Counts a result towards its threshold. Returns whether more of the same would change nothing. */
  private count(instance: Instance, { failure }: Attempt, cause: EntryId): boolean {
    const { type, probe } = this;
    if (failure === 'errored' || failure === 'unknownPort') return true;
    const result = failure ? 'failure' : 'success';
    this.resultRun = result === this.lastResult ? this.resultRun + 1 : 1;
    this.lastResult = result;
    const threshold = failure ? probe.failureThreshold : probe.successThreshold;
    if (this.resultRun < threshold) return false;

    if (this.results.verdict(instance, type)?.result !== result)
      this.results.store(instance, type, result, this.explainVerdict(instance, !failure, threshold, cause));
    if (type === 'readiness' || (type === 'liveness' && !failure)) return true;
    this.isOnHold = true;
    this.resultRun = 0;
    return false;
  }

  private explainVerdict({ name }: Instance, ok: boolean, threshold: number, cause: EntryId): EntryId {
    const { type, probe, worker } = this;
    const streak =
      threshold > 1
        ? ` ${threshold} times in a row, ${probe.periodSeconds} s apart (${ok ? 'success' : 'failure'}Threshold: ${threshold})`
        : '';
    const good = type === 'startup' ? 'counts as started' : 'is ready';
    const bad = type === 'readiness' ? 'is no longer ready' : 'is to be stopped';
    const text = `${name} ${ok ? good : bad}: its ${type} probe has ${ok ? 'passed' : 'failed'}${streak}.`;
    return worker.pod.record({
      rule: 'probe-verdict',
      text,
      cause,
      container: name,
      path: worker.pod.pathOf(name, PROBE_FIELDS[type]),
      data: { probe: type, ok },
    });
  }
}

/** A probe worker's `time.Ticker` and manual trigger, each of which holds one tick for a busy worker. */
class Ticker implements Wait, Timer {
  readonly rank: number;
  /** The next tick on the grid. */
  next: number;
  isTriggered = false;
  private awaited = forever;
  private timer: Timer | null = null;
  private wake: (() => void) | null = null;

  constructor(
    private readonly clock: Clock,
    readonly period: number,
    private readonly triggerRestartsPeriod: boolean,
  ) {
    this.rank = clock.newRank();
    this.next = clock.now + period;
  }

  trigger(): void {
    this.isTriggered = true;
    this.wake?.();
  }

  /** Ends with `wait` or with a trigger. */
  orTrigger(wait: Wait): Wait {
    this.awaited = wait;
    return this;
  }

  begin(resume: () => void): Timer {
    this.wake = resume;
    this.timer = this.awaited.begin(resume, this.clock);
    return this;
  }

  cancel(): void {
    this.timer?.cancel();
    this.timer = this.wake = null;
    this.awaited = forever;
  }

  /** Uses up the tick or the trigger that is due. */
  take(): void {
    const { clock } = this;
    if (!this.isTriggered) {
      this.next += (Math.floor((clock.now - this.next) / this.period) + 1) * this.period;
      return;
    }
    this.isTriggered = false;
    if (this.triggerRestartsPeriod) this.next = clock.now + this.period;
  }

  /** Moves past the ticks that a sleeping worker has missed, and returns how many they were. */
  skipMissed(): number {
    const due = Math.floor((this.clock.now - this.next) / this.period) + 1;
    if (due <= 0) return 0;
    const missed = this.clock.hasPassed(this.next + (due - 1) * this.period, this.rank) ? due : due - 1;
    this.next += missed * this.period;
    return missed;
  }
}

function firstLine(text: string): string {
  const end = text.indexOf('\n');
  return end < 0 ? text : text.slice(0, end);
}

/** Writes one probe's results into the trace, equal ones as a single run. */
class ProbeHistory {
  private last: ProbeRun | undefined = undefined;
  private instance: Instance | undefined = undefined;
  /** When the last run would have its next attempt. */
  private nextAt = 0;

  constructor(
    private readonly pod: Pod,
    private readonly type: ProbeType,
    private readonly period: number,
  ) {}

  /** Adds `count` equal attempts a period apart, the first at `from`, and returns their entry. */
  add(instance: Instance, attempt: Attempt, from: number, count = 1): EntryId {
    const { last, period } = this;
    const { failure, message } = attempt;
    const isSame = last && this.instance === instance && last.failure === failure && last.message === message;
    const isNext = this.nextAt === from;
    this.nextAt = from + count * period;
    if (isSame && isNext) {
      last.count += count;
      return last.entry;
    }
    const entry = isSame ? last.entry : this.explain(instance, attempt);
    const run = {
      container: instance.name,
      probe: this.type,
      from: from / 1000,
      period: period / 1000,
      count,
      failure,
      message: isSame ? last.message : message,
      entry,
    };
    this.pod.recorder.add('probes', run);
    this.last = run;
    this.instance = instance;
    return entry;
  }

  private explain({ name, startEntry }: Instance, { failure, message, cause }: Attempt): EntryId {
    const { pod, type } = this;
    const detail = failure && (firstLine(message.trim()) || 'its command exits with an error');
    const uncounted = failure === 'errored' || failure === 'unknownPort';
    const outcome = uncounted
      ? `cannot run, which counts as neither success nor failure: ${detail}`
      : failure
        ? `fails: ${detail}`
        : 'succeeds';
    return pod.record({
      rule: 'probe-result',
      text: `The ${type} probe of ${name} ${outcome}.`,
      cause: cause ?? startEntry,
      container: name,
      path: pod.pathOf(name, PROBE_FIELDS[type]),
      data: failure ? { probe: type, ok: false, failure } : { probe: type, ok: true },
    });
  }
}
