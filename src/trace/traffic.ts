import type { EntryId } from './entry.ts';

/** A stretch of time in which requests fared alike. */
export interface TrafficSpan {
  from: number;
  to: number;
  served: number;
  failed: number;
  /** Why requests failed, in a few words; null when none did. */
  reason: string | null;
  entry: EntryId;
}

/** The requests to one Service, or to one workload when traffic is switched on without a Service. */
export interface TraceTraffic {
  name: string;
  workloads: string[];
  spans: TrafficSpan[];
  served: number;
  failed: number;
}
