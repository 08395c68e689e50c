import type { Rule } from './rule.ts';

const docs = 'https://openkruise.io/docs/user-manuals/sidecarset';

export const SIDECAR_SET_RULES = {
  'sidecar-revision': { title: 'A SidecarSet keeps each revision', docs },
  'sidecar-injected': { title: 'A SidecarSet injects into new pods', docs },
  'sidecar-upgraded': { title: 'A sidecar is upgraded in place', docs }, // upgrade: hot or cold
  'sidecar-reset': { title: 'A hot upgrade ends by emptying the old container', docs },
  'sidecar-not-upgradable': { title: 'Only images can change in place', docs },
  'canary-drift': { title: 'A SidecarSet keeps no count of its canaries', docs }, // strategy, count, aim
  'canary-kept': { title: 'A stable canary keeps its count: proposed, not shipped' }, // upgrade
} as const satisfies Record<string, Rule>;
