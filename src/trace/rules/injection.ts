import type { Rule } from './rule.ts';

export const INJECTION_RULES = {} as const satisfies Record<string, Rule>;
