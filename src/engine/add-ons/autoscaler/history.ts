import type { ScaledResource } from '../../../scenario/fleet/autoscaler-spec.ts';

/** Mirrors recommender/util of the Vertical Pod Autoscaler. Times are milliseconds. */

/** Weights below this count as none. */
const EPSILON = 1e-4;
const MAX_HALF_LIVES = 100;
const CHECKPOINT_WEIGHT = 10_000;

/** Where each bucket starts, when each is `ratio` times as wide as the one before. */
export function exponentialBuckets(max: number, first: number, ratio: number): number[] {
  const count = Math.ceil(Math.log((max * (ratio - 1)) / first + 1) / Math.log(ratio)) + 1;
  return Array.from({ length: count }, (_, index) => (first * (ratio ** index - 1)) / (ratio - 1));
}

export function bucketOf(starts: readonly number[], value: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] as number) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A histogram in which a sample counts twice as much as one that is a half-life older. */
export class DecayingHistogram {
  private weights: number[];
  private total = 0;
  private reference = 0;
  private lowest = Infinity;
  private highest = -1;
  // The pods of a workload are sampled in one instant.
  private lastTime = 0;
  private lastFactor = 1;

  constructor(
    private readonly starts: readonly number[],
    private readonly halfLife: number,
  ) {
    this.weights = starts.map(() => 0);
  }

  add(value: number, weight: number, time: number): void {
    const scaled = weight * this.factorAt(time);
    const bucket = bucketOf(this.starts, value);
    this.total += scaled;
    if (((this.weights[bucket] as number) += scaled) < EPSILON) return;
    this.lowest = Math.min(this.lowest, bucket);
    this.highest = Math.max(this.highest, bucket);
  }

  subtract(value: number, weight: number, time: number): void {
    const scaled = weight * this.factorAt(time);
    const less = (amount: number): number => (amount - scaled < EPSILON ? 0 : amount - scaled);
    const bucket = bucketOf(this.starts, value);
    this.total = less(this.total);
    this.weights[bucket] = less(this.weights[bucket] as number);
    this.findEnds();
  }

  /** The end of the bucket in which the share `quantile` of the weight is reached; 0 when there is none. */
  percentile(quantile: number): number {
    if (this.highest < 0) return 0;
    let bucket = this.lowest;
    for (let sum = 0; bucket < this.highest; bucket++) {
      sum += this.weights[bucket] as number;
      if (sum >= quantile * this.total) break;
    }
    return this.starts[bucket + 1] ?? (this.starts[bucket] as number);
  }

  /** Loses what a checkpoint loses: it stores whole weights, of which the largest is 10,000. */
  passThroughCheckpoint(): void {
    const largest = Math.max(...this.weights);
    if (largest === 0) return;
    const stored = this.weights.map((weight) => Math.round((weight * CHECKPOINT_WEIGHT) / largest));
    const sum = stored.reduce((a, b) => a + b);
    this.weights = stored.map((weight) => (weight * this.total) / sum);
    this.findEnds();
  }

  private factorAt(time: number): number {
    if (time === this.lastTime) return this.lastFactor;
    if (time > this.reference + MAX_HALF_LIVES * this.halfLife) {
      const reference = Math.round(time / this.halfLife) * this.halfLife;
      const scale = 2 ** ((this.reference - reference) / this.halfLife);
      this.weights = this.weights.map((weight) => weight * scale);
      this.total *= scale;
      this.reference = reference;
      this.findEnds();
    }
    this.lastTime = time;
    return (this.lastFactor = 2 ** ((time - this.reference) / this.halfLife));
  }

  private findEnds(): void {
    this.highest = this.weights.findLastIndex((weight) => weight >= EPSILON);
    this.lowest = this.highest < 0 ? Infinity : this.weights.findIndex((weight) => weight >= EPSILON);
  }
}

/** Mirrors recommender/model. Amounts are millicores and bytes. */

export const DAY = 86_400_000;
const CPU_BUCKETS = exponentialBuckets(1000, 0.01, 1.05);
const MEMORY_BUCKETS = exponentialBuckets(1e12, 1e7, 1.05);
const CPU_WEIGHT = 0.1;
const SAMPLES_A_DAY = 1440;

/** What all the containers of one name have used. */
export class History {
  readonly cpu = new DecayingHistogram(CPU_BUCKETS, DAY);
  readonly memory = new DecayingHistogram(MEMORY_BUCKETS, DAY);
  samples = 0;
  private first: number | undefined = undefined;

  constructor(private last: number) {}

  addCpu(millicores: number, time: number): void {
    this.cpu.add(millicores / 1000, CPU_WEIGHT, time);
    this.first ??= time;
    this.last = time;
    this.samples++;
  }

  /** In days of history. */
  get confidence(): number {
    return Math.min((this.last - (this.first ?? this.last)) / DAY, this.samples / SAMPLES_A_DAY);
  }

  isExpired(time: number): boolean {
    return time - this.last >= 8 * DAY;
  }

  percentile(resource: ScaledResource, quantile: number): number {
    return Math.trunc(this[resource].percentile(quantile) * (resource === 'cpu' ? 1000 : 1));
  }
}

/** One container's memory, of which its history keeps one peak a day. */
export class MemoryWindow {
  /** The latest reading. */
  last = 0;
  private end: number | undefined = undefined;
  private usagePeak = 0;
  private oomPeak = 0;

  constructor(private readonly histogram: Pick<DecayingHistogram, 'add' | 'subtract'>) {}

  addUsage(bytes: number, time: number): void {
    this.last = bytes;
    if (this.raise(bytes, time)) this.usagePeak = bytes;
  }

  /** Earlier bumps are left out of `used`, or repeated kills would run away. */
  addOom(request: number, time: number): { used: number; needed: number } {
    const used = Math.max(request, this.usagePeak);
    const needed = Math.max(used + 100 * 2 ** 20, Math.trunc(used * 1.2));
    if (this.raise(needed, time)) this.oomPeak = needed;
    return { used, needed };
  }

  /** Takes the peak of a day that has not ended out of the history. */
  dropOpenPeak(time: number): void {
    if (this.end !== undefined && time < this.end) this.histogram.subtract(this.peak, 1, this.end);
  }

  private get peak(): number {
    return Math.max(this.usagePeak, this.oomPeak);
  }

  private raise(bytes: number, time: number): boolean {
    this.end ??= time;
    if (time < this.end) {
      if (bytes <= this.peak) return false;
      this.dropOpenPeak(time);
    } else {
      this.end += (Math.floor((time - this.end) / DAY) + 1) * DAY;
      this.usagePeak = this.oomPeak = 0;
    }
    this.histogram.add(bytes, 1, this.end);
    return true;
  }
}
