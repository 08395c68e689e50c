import type { Rule } from './rule.ts';

export const AUTOSCALER_RULES = {} as const satisfies Record<string, Rule>;
