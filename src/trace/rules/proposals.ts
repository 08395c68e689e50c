import type { Rule } from './rule.ts';

export const PROPOSAL_RULES = {} as const satisfies Record<string, Rule>;
