import { formatDuration } from '../../../scenario/duration.ts';
import type { Behaviour, UsageCurve } from '../../../scenario/format/behaviour.ts';
import { findContainer } from '../../../scenario/model/containers.ts';
import { formatBytes, parseQuantity } from '../../../scenario/quantity.ts';
import type { Timer } from '../../clock/clock.ts';
import type { SmallMap } from '../../small-map.ts';
import type { Usage } from '../contract.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { ContainerRun } from './container-run.ts';

export const DAY = 86_400_000;

function curveOf(written: Behaviour['memory']): UsageCurve {
  return typeof written === 'object' ? written : { base: written ?? 0 };
}

function daily({ base, dailyPeak = base }: UsageCurve, time: number): number {
  // A smoothed triangle: Math.cos may differ in its last digit from one JavaScript engine to the next.
  const rise = 1 - Math.abs((2 * (time % DAY)) / DAY - 1);
  return base + (dailyPeak - base) * rise * rise * (3 - 2 * rise);
}

/**
 * An upper bound of what a run that began at `start` uses between two times, which is exact when they are the same.
 * Each spike begins a whole `every` into the run.
 */
// on demand: settings
export function peakUsage(curve: UsageCurve, start: number, from: number, to = from): number {
  const { spike, leak, base, dailyPeak = base } = curve;
  const turns = Math.floor((2 * from) / DAY) !== Math.floor((2 * to) / DAY);
  let level = turns ? Math.max(base, dailyPeak) : Math.max(daily(curve, from), daily(curve, to));
  if (spike && to - start >= spike.every) {
    const latest = to - ((to - start) % spike.every);
    if (spike.for > 0 && from < latest + spike.for) level = Math.max(level, spike.to);
  }
  return level + (leak ? (leak.by * Math.max(0, to - start)) / leak.every : 0);
}

/** The first millisecond in a span at which `peak` passes the limit. */
// on demand: settings
export function firstExcess(
  peak: (from: number, to: number) => number,
  limit: number,
  from: number,
  to: number,
): number | undefined {
  if (peak(from, to) <= limit) return undefined;
  if (from >= to) return from;
  const middle = Math.floor((from + to) / 2);
  return firstExcess(peak, limit, from, middle) ?? firstExcess(peak, limit, middle + 1, to);
}

/** A program takes a moment to fill its memory. */
const FILL_MS = 100;

/** What is known to be used. An assumed use never kills. */
function memoryOf({ user, startedAt, instance }: ContainerRun, from: number, to = from): number {
  const { memory } = user.values;
  if (to < startedAt + FILL_MS) return 0;
  return memory === undefined ? instance.declaredMemory : peakUsage(curveOf(memory), startedAt, from, to);
}

// on demand: settings
export function usageOf({ user, startedAt, instance, plan, name }: ContainerRun, time: number): Usage {
  const { cpu = plan.assumedUsage.cpu, memory = instance.declaredMemory || plan.assumedUsage.memory } = user.values;
  const limit = findContainer(instance.kernel.pod.spec, name)?.resources?.limits?.cpu;
  return {
    cpu: Math.min(peakUsage(curveOf(cpu), startedAt, time), (limit && parseQuantity(limit)) || Infinity),
    memory: peakUsage(curveOf(memory), startedAt, time),
  };
}

function usesKnownMemory({ isAlive, user, instance }: ContainerRun): boolean {
  return isAlive && (user.values.memory !== undefined || instance.declaredMemory > 0);
}

/** Works out when a container's use, or the pod's, passes its limit, and sleeps until then. */
export class OomKiller {
  private timers: Timer[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly runs: SmallMap<string, ContainerRun>,
  ) {}

  /** Call it when a run begins or ends, or a limit changes. */
  review(): void {
    this.cancel();
    const users = this.runs.values().filter(usesKnownMemory);
    if (users.length === 0) return;
    for (const run of users) this.watch([run], run.instance.memoryLimit, 'container');
    this.watch(users, parseQuantity(this.kernel.pod.spec.resources?.limits?.memory ?? 0) || Infinity, 'pod');
  }

  cancel(): void {
    while (this.timers.length > 0) this.timers.pop()?.cancel();
  }

  // on demand: settings
  private watch(runs: ContainerRun[], limit: number, scope: 'container' | 'pod'): void {
    const { clock } = this.kernel.context;
    const peak = (from: number, to: number): number => runs.reduce((sum, run) => sum + memoryOf(run, from, to), 0);
    if (peak(clock.now, Number.MAX_SAFE_INTEGER / 2) <= limit) return;
    const time = firstExcess(peak, limit, clock.now, clock.now + DAY);
    this.timers.push(
      clock.at(time ?? clock.now + DAY, () => (time === undefined ? this.review() : this.kill(runs, limit, scope))),
    );
  }

  private kill(runs: ContainerRun[], limit: number, scope: 'container' | 'pod'): void {
    const { context, pod } = this.kernel;
    const { now } = context.clock;
    const victim = runs.reduce((largest, run) => (memoryOf(run, now) > memoryOf(largest, now) ? run : largest));
    const { name, instance, user, startedAt } = victim;
    const usage = runs.reduce((sum, run) => sum + memoryOf(run, now), 0);
    const { leak } = curveOf(user.values.memory);
    const amount =
      formatBytes(usage) === formatBytes(limit) ? 'has reached' : `wants ${formatBytes(usage)}, which is over`;
    const leaked = leak
      ? ` It has leaked ${formatBytes(leak.by)} every ${formatDuration(leak.every)} for ${formatDuration(now - startedAt)}.`
      : '';
    const text = `${scope === 'pod' ? 'The pod' : name} ${amount} its memory limit of ${formatBytes(limit)}, so Linux kills ${scope === 'pod' ? `${name}, which uses the most` : 'it'}.${leaked}`;
    const path =
      scope === 'pod'
        ? pod.specPath('resources', 'limits', 'memory')
        : pod.pathOf(name, 'resources', 'limits', 'memory');
    const data = {
      usage: Math.ceil(usage),
      limit,
      scope,
      leaks: leak !== undefined,
      basis: user.values.memory === undefined ? 'manifest' : 'user',
    };
    instance.terminate({
      exitCode: 137,
      oomKilled: true,
      cause: instance.record('oom-killed', text, instance.launch.cause, data, path),
    });
  }
}
