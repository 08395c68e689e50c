import type { Rule } from './rule.ts';

export const NEED_RULES = {} as const satisfies Record<string, Rule>;
