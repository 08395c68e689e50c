import type { TracePod } from '../../trace/pod.ts';

/** The pod that a graph shows. A refused cycle has none. */
export interface Subject {
  pod: TracePod;
  /** Its index in `Trace.pods`. */
  index: number;
  /** Whether edges can be drawn and removed. */
  editable: boolean;
}
