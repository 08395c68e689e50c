import type { PodSpec } from '../../../scenario/model/pod.ts';
import type { Scenario } from '../../../scenario/model/scenario.ts';
import type { Ordering } from './ordering.ts';
import { shippedOrdering } from './shipped.ts';

export function orderingFor({ features }: Scenario, _spec: PodSpec): Ordering {
  return shippedOrdering(features);
}
