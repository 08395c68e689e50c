import type { Rule } from './rule.ts';

const SYSTEMD = 'https://www.freedesktop.org/software/systemd/man/latest/systemd.unit.html';

/** Rules of designs that were never part of Kubernetes. */
export const PROPOSAL_RULES = {
  'dependency-wait': { title: 'Proposal: after holds a start back', docs: SYSTEMD },
  'dependency-failed': { title: 'Proposal: a failed dependency fails its dependent', docs: SYSTEMD }, // reason
  'dependency-restart': { title: 'Proposal: a restart spreads along requires', docs: SYSTEMD },
} as const satisfies Record<string, Rule>;
