/** The parts of a pod's life in which a failure can come. */
export const STAGES = ['starting', 'running', 'stopping'] as const;
export type Stage = (typeof STAGES)[number];
