import type { Rule } from './rule.ts';

export const PROCESS_RULES = {} as const satisfies Record<string, Rule>;
