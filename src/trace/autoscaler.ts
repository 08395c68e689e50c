import type { ScaledResource, UpdateMode } from '../scenario/fleet/autoscaler-spec.ts';
import type { SourceRange } from '../scenario/model/source.ts';
import type { EntryId } from './entry.ts';

/** Amounts here are whole millicores and bytes, as the autoscaler counts. */

export interface Estimate {
  target: number;
  lowerBound: number;
  upperBound: number;
  /** The target before `minAllowed` and `maxAllowed`. */
  uncappedTarget: number;
}

/** One container's recommendation. A resource that is not controlled is absent. */
export type Recommendation = Partial<Record<ScaledResource, Estimate>>;

/** Every change of a target is kept; a bound is kept each time it has moved by 2%. */
export interface RecommendationChange extends Recommendation {
  at: number;
  /** The entry that set the targets. */
  entry: EntryId;
}

/** The least and the most that any pod used, from `at` until the next range. Null while none ran. */
export interface UsageRange {
  at: number;
  used: Record<ScaledResource, [low: number, high: number]> | null;
}

/** The containers of one name, in all the autoscaler's pods. Their requests and limits are in those pods. */
export interface ScaledContainer {
  name: string;
  kind: 'app' | 'sidecar';
  usage: UsageRange[];
  recommendations: RecommendationChange[];
  /** When it was a native sidecar that the autoscaler could not see, because the NativeSidecar gate was off. */
  ignored: { from: number; to: number | null; entry: EntryId }[];
}

export interface AutoscalerDecision {
  at: number;
  /** `patched` is admission; `held` is an update that had to wait. */
  kind: 'patched' | 'evicted' | 'resized' | 'held';
  /** An index into `Trace.pods`. */
  pod: number;
  entry: EntryId;
}

/** What one VerticalPodAutoscaler saw and did. */
export interface TraceAutoscaler {
  name: string;
  /** Its target, as `deployment/web`. */
  workload: string;
  source: SourceRange;
  /** As submitted. */
  updateMode: UpdateMode;
  /** The proposed NativeSidecar gate at the start, then each switch. */
  nativeSidecarGate: { at: number; enabled: boolean }[];
  containers: ScaledContainer[];
  decisions: AutoscalerDecision[];
}
