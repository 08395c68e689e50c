import type { SourceRange } from '../scenario/model/source.ts';
import type { EntryId } from './entry.ts';

export interface SidecarRevision {
  at: number;
  /** The ControllerRevision's name. */
  name: string;
  /** Its custom version, or else `r1`, `r2` and so on. */
  label: string;
  images: string[];
  entry: EntryId;
}

/** A pod receives a revision: at admission the first time, in place after that. */
export interface RevisionChange {
  at: number;
  /** An index into `Trace.pods`. */
  pod: number;
  /** An index into `revisions`. */
  revision: number;
  entry: EntryId;
}

/** The proposed `status.canary`. */
export interface CanaryStatus {
  desiredPods: number;
  currentPods: number;
  readyPods: number;
  podNames: string[];
  revision: string;
  /** How many lost canaries have been replaced. */
  replacements: number;
}

export interface SidecarSetStatus {
  observedGeneration: number;
  matchedPods: number;
  updatedPods: number;
  readyPods: number;
  updatedReadyPods: number;
  latestRevision: string;
  canary?: CanaryStatus;
}

/** What says how many pods get the new revision. `all` is an ordinary rollout. */
export type CanaryStrategy = 'all' | 'partition' | 'percent' | 'selector' | 'stable-canary';

export interface CanaryCount {
  strategy: CanaryStrategy;
  /** The pods on the new revision. */
  count: number;
  /** How many the strategy was written to give. */
  aim: number;
}

export interface SidecarSetState {
  at: number;
  status: SidecarSetStatus;
  /** Null while no new revision is being rolled out. */
  canaries: CanaryCount | null;
  /** What prompted the pass that wrote it. */
  entry: EntryId;
}

/** A stretch in which the count missed its aim, and the controller saw nothing to do about it. */
export interface CanaryDrift extends CanaryCount {
  from: number;
  to: number | null;
  entry: EntryId;
}

/** How one SidecarSet's rollout went. */
export interface TraceSidecarSet {
  name: string;
  source: SourceRange;
  revisions: SidecarRevision[];
  changes: RevisionChange[];
  states: SidecarSetState[];
  drifts: CanaryDrift[];
}
