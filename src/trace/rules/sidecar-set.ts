import type { Rule } from './rule.ts';

export const SIDECAR_SET_RULES = {} as const satisfies Record<string, Rule>;
