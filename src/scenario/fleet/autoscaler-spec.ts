import type { ResourceList } from '../model/pod.ts';
import { formatBytes, parseQuantity, writeQuantity } from '../quantity.ts';

export const SCALED_RESOURCES = ['cpu', 'memory'] as const;
export type ScaledResource = (typeof SCALED_RESOURCES)[number];

export const UPDATE_MODES = ['Off', 'Initial', 'Recreate', 'Auto', 'InPlaceOrRecreate', 'InPlace'] as const;
export type UpdateMode = (typeof UPDATE_MODES)[number];

export interface ContainerPolicy {
  containerName: string;
  mode?: 'Auto' | 'Off';
  minAllowed?: ResourceList;
  maxAllowed?: ResourceList;
  controlledResources?: ScaledResource[];
  controlledValues?: 'RequestsAndLimits' | 'RequestsOnly';
}

export interface EvictionRequirement {
  resources: ScaledResource[];
  changeRequirement: 'TargetHigherThanRequests' | 'TargetLowerThanRequests';
}

/** A VerticalPodAutoscaler's spec, after defaulting. */
export interface AutoscalerSpec {
  targetRef: { kind: string; name: string };
  updatePolicy: { updateMode: UpdateMode; minReplicas?: number; evictionRequirements?: EvictionRequirement[] };
  resourcePolicy?: { containerPolicies?: ContainerPolicy[] };
}

/** Whole millicores and bytes, as the autoscaler counts. */
export type Amounts = Partial<Record<ScaledResource, number>>;

export function amountsOf(list: ResourceList | undefined): Amounts {
  const amounts: Amounts = {};
  if (list?.cpu !== undefined) amounts.cpu = Math.round(parseQuantity(list.cpu) * 1000);
  if (list?.memory !== undefined) amounts.memory = Math.ceil(parseQuantity(list.memory));
  return amounts;
}

export function writeAmount(resource: ScaledResource, amount: number): string {
  return writeQuantity(resource, resource === 'cpu' ? amount / 1000 : amount);
}

/** An amount for people: `587m`, `600 MiB`. */
export function formatAmount(resource: ScaledResource, amount: number): string {
  return resource === 'cpu' ? `${amount}m` : formatBytes(amount);
}

export const RESOURCE_NAMES = { cpu: 'CPU', memory: 'memory' } as const;
