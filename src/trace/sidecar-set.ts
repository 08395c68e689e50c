/** How one SidecarSet's rollout went. */
export interface TraceSidecarSet {
  name: string;
}
