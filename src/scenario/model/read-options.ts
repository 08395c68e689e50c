export interface ReadOptions {
  /** Overrides the version in the text, such as `1.34`. */
  kubernetes?: string | undefined;
  /** Overrides the seed in the text. */
  seed?: number | undefined;
  /** Plays only this workload, as `deployment/web`. */
  workload?: string | undefined;
}
