import type { Rule } from './rule.ts';

export const TRAFFIC_RULES = {} as const satisfies Record<string, Rule>;
