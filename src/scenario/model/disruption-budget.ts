import type { LabelSelector } from './selector.ts';
import type { IntOrPercent } from './workloads.ts';

export interface PodDisruptionBudgetSpec {
  selector?: LabelSelector;
  minAvailable?: IntOrPercent;
  maxUnavailable?: IntOrPercent;
  unhealthyPodEvictionPolicy?: 'IfHealthyBudget' | 'AlwaysAllow';
}
