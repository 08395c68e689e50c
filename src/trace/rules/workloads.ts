import type { Rule } from './rule.ts';

export const WORKLOAD_RULES = {} as const satisfies Record<string, Rule>;
