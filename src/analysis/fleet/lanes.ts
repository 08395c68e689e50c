import type { Trace } from '../../trace/trace.ts';
import type { Lane } from '../timeline/lane.ts';
import { autoscalerLanes } from './autoscaler-lanes.ts';
import { canaryLanes } from './canary-lanes.ts';

/** The charts that autoscalers and SidecarSets add to a timeline. */
export function fleetLanes(trace: Trace): { extra: Lane[] } {
  const charts = trace.autoscalers.flatMap((autoscaler) => autoscalerLanes(trace, autoscaler));
  return { extra: [...trace.sidecarSets.flatMap(canaryLanes), ...charts] };
}
