/** The designs that a scenario can switch on, though they were never part of Kubernetes. */
export const PROPOSALS = ['sidecar-flag', 'dependency-graph', 'stable-canary'] as const;
export type Proposal = (typeof PROPOSALS)[number];
