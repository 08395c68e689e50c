import type { EntryId } from './entry.ts';

/** Why requests fail, each with its few words for the timeline. */
export const TRAFFIC_FAILURES = {
  /** The pod is being deleted and closed its port before routers heard of that. */
  stopped: 'refused: stopped before routing caught up',
  /** The port closed in a pod that is not being deleted. */
  crashed: 'refused: down before routing caught up',
  'not-listening': 'refused: Ready but not listening',
  cut: 'cut off in flight',
  hung: 'no answer',
  error: 'error response',
  'no-endpoint': 'no ready endpoint',
} as const;
export type TrafficFailure = keyof typeof TRAFFIC_FAILURES;

/** A stretch of time in which requests fared alike. Requests belong to the span in which they arrived. */
export interface TrafficSpan {
  from: number;
  to: number;
  served: number;
  failed: number;
  /** Null when none failed. Where failures overlap, it is the one that began last. */
  failure: TrafficFailure | null;
  /** `failure` in a few words. */
  reason: string | null;
  entry: EntryId;
}

/** The requests to one Service, or to one workload when traffic is switched on without a Service. */
export interface TraceTraffic {
  name: string;
  workloads: string[];
  /** In order, with no gaps or overlaps. */
  spans: TrafficSpan[];
  served: number;
  failed: number;
}
