import { verticalPodAutoscaler } from './autoscaler/plugin.ts';
import { barePods } from './bare-pods.ts';
import { injectors } from './injectors/injectors.ts';
import type { PluginDefinition } from './plugin.ts';
import { sidecarSets } from './sidecar-set/plugin.ts';
import { traffic } from './traffic/traffic.ts';
import { disruptionBudgets } from './workloads/disruption-budgets.ts';
import { workloads } from './workloads/workloads.ts';

/** In the order in which they admit a pod. */
export const PLUGINS: PluginDefinition[] = [
  barePods,
  workloads,
  disruptionBudgets,
  traffic,
  injectors,
  sidecarSets,
  verticalPodAutoscaler,
];
