import type { Scenario } from '../../../scenario/model/scenario.ts';

const FORGOTTEN_AFTER = 600_000;

/** Doubling delays by key. Mirrors client-go's flowcontrol.Backoff. */
export class BackOff {
  private entries: Map<string, { delay: number; updatedAt: number }> | undefined = undefined;

  constructor(
    private readonly initial: number,
    readonly cap: number,
  ) {}

  /** The present delay; 0 when there is none. */
  delay(key: string, now: number): number {
    const entry = this.entries?.get(key);
    return entry && now - entry.updatedAt <= FORGOTTEN_AFTER ? entry.delay : 0;
  }

  updatedAt(key: string): number {
    return this.entries?.get(key)?.updatedAt ?? 0;
  }

  /** Lengthens the delay and returns it. */
  next(key: string, now: number): number {
    const delay = Math.min(this.delay(key, now) * 2 || this.initial, this.cap);
    (this.entries ??= new Map()).set(key, { delay, updatedAt: now });
    return delay;
  }
}

/** Mirrors `newCrashLoopBackOff` in kubelet.go. */
export function crashLoopBackOff({ features, settings }: Scenario): BackOff {
  const isReduced = features.has('ReduceDefaultCrashLoopBackOffDecay');
  const configuredCap = features.has('KubeletCrashLoopBackOffMax')
    ? settings.kubelet?.maxContainerRestartPeriod
    : undefined;
  return new BackOff(isReduced ? 1000 : 10_000, configuredCap ?? (isReduced ? 60_000 : 300_000));
}

export function imagePullBackOff(): BackOff {
  return new BackOff(10_000, 300_000);
}

/** A duration as Go prints it: `40s`, `1m20s`, `5m0s`. */
export function goDuration(ms: number): string {
  if (ms < 1000) return `${ms}ms`;
  return ms < 60_000 ? `${ms / 1000}s` : `${Math.floor(ms / 60_000)}m${(ms % 60_000) / 1000}s`;
}
