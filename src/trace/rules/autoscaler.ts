import type { Rule } from './rule.ts';

const VPA = 'https://github.com/kubernetes/autoscaler/tree/master/vertical-pod-autoscaler';
const COMPONENTS = `${VPA}/docs/components.md`;
const NATIVE_SIDECARS = `${VPA}/enhancements/8905-native-sidecar-support`;

export const AUTOSCALER_RULES = {
  'vpa-recommended': { title: 'The target is the 90th percentile of use, plus 15%', docs: COMPONENTS },
  'vpa-oom-bump': { title: 'An OOM kill counts as a higher memory peak', docs: COMPONENTS }, // bytes
  'vpa-restarted': { title: 'The recommender restarts from its checkpoints', docs: COMPONENTS },
  'vpa-sidecar-ignored': { title: 'The autoscaler does not see native sidecars', docs: NATIVE_SIDECARS },
  'vpa-gate': { title: 'The NativeSidecar gate: proposed, not shipped', docs: NATIVE_SIDECARS }, // enabled
  'vpa-patched': { title: 'A new pod requests the target', docs: COMPONENTS }, // paths
  'vpa-evicted': { title: 'The updater evicts a pod whose requests are off', docs: COMPONENTS },
  'vpa-resized': { title: 'The updater resizes a pod in place', docs: COMPONENTS },
  'vpa-held': { title: 'An update has to wait', docs: COMPONENTS }, // reason
} as const satisfies Record<string, Rule>;
