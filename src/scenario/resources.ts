import { isSidecar } from './model/containers.ts';
import type { Container, PodSpec, ResourceList } from './model/pod.ts';
import { parseQuantity } from './quantity.ts';

/** Cores, bytes or counts, by resource. */
export type Amounts = Record<string, number>;
export type QosClass = 'Guaranteed' | 'Burstable' | 'BestEffort';
type Side = 'requests' | 'limits';

export const COMPUTE_RESOURCES = ['cpu', 'memory'] as const;

/** What the scheduler reserves for a pod, and its cgroup's limits. Mirrors PodRequests and PodLimits of component-helpers. */
export function effectiveResources(spec: PodSpec): Record<Side, Amounts> {
  const requests = Object.assign(aggregateContainers(spec, 'requests'), amountsOf(spec.resources?.requests));
  const limits = Object.assign(aggregateContainers(spec, 'limits'), amountsOf(spec.resources?.limits));
  if (!spec.overhead) return { requests, limits };
  const overhead = amountsOf(spec.overhead);
  const limitedOverhead = Object.fromEntries(Object.entries(overhead).filter(([resource]) => limits[resource]));
  return { requests: combine(requests, overhead, add), limits: combine(limits, limitedOverhead, add) };
}

/** The larger of all that run together, and of any init container beside the sidecars started before it. */
export function aggregateContainers(spec: PodSpec, side: Side): Amounts {
  let running: Amounts = {};
  let initPeak: Amounts = {};
  for (const container of spec.initContainers ?? []) {
    const together = combine(running, amountsOf(container.resources?.[side]), add);
    if (isSidecar(container)) running = together;
    else initPeak = combine(initPeak, together, Math.max);
  }
  for (const container of mainContainers(spec)) running = combine(running, amountsOf(container.resources?.[side]), add);
  return combine(running, initPeak, Math.max);
}

/** Mirrors ComputePodQOS. */
export function qosClassOf(spec: PodSpec): QosClass {
  const podLevel = Object.keys({ ...spec.resources?.requests, ...spec.resources?.limits }).length > 0;
  const holders = podLevel ? [spec] : [...(spec.initContainers ?? []), ...mainContainers(spec)];
  if (!holders.some(({ resources }) => resources)) return 'BestEffort';
  const pairs = holders.flatMap(({ resources }) =>
    COMPUTE_RESOURCES.map((resource) => ({
      request: parseQuantity(resources?.requests?.[resource] ?? 0),
      limit: parseQuantity(resources?.limits?.[resource] ?? 0),
    })),
  );
  if (pairs.every(({ request, limit }) => request === 0 && limit === 0)) return 'BestEffort';
  return pairs.every(({ request, limit }) => limit > 0 && request === limit) ? 'Guaranteed' : 'Burstable';
}

function mainContainers(spec: PodSpec): Container[] {
  return [...(spec.sidecarContainers ?? []), ...spec.containers];
}

function amountsOf(list: ResourceList | undefined): Amounts {
  const amounts: Amounts = {};
  for (const resource in list) amounts[resource] = parseQuantity(list[resource] ?? 0);
  return amounts;
}

function combine(left: Amounts, right: Amounts, operation: (a: number, b: number) => number): Amounts {
  const result = { ...left };
  for (const resource in right) result[resource] = operation(result[resource] ?? 0, right[resource] ?? 0);
  return result;
}

/** Rounds to nine decimals as quantities do, so that 100m and 200m make exactly 300m. */
function add(a: number, b: number): number {
  return parseQuantity(a + b);
}
