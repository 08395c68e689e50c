import { allContainers, kindOf } from './containers.ts';
import type { ObjectMeta, PodSpec } from './pod.ts';
import type { Manifest, Scenario } from './scenario.ts';
import { matchesSelector } from './selector.ts';
import type { ServicePort, ServiceSpec } from './service.ts';

export function selectsPod(
  { metadata, spec }: Manifest<ServiceSpec>,
  pod: Pick<ObjectMeta, 'namespace' | 'labels'>,
): boolean {
  if (!spec.selector || spec.type === 'ExternalName' || metadata.namespace !== pod.namespace) return false;
  return matchesSelector({ matchLabels: spec.selector }, pod.labels);
}

/** The pod's port behind a Service's. A name may be that of an app's port or a native sidecar's. */
export function targetPortOf({ targetPort }: ServicePort, spec: PodSpec): number | undefined {
  if (typeof targetPort === 'number') return targetPort;
  return allContainers(spec)
    .flatMap(({ name, ports = [] }) => (kindOf(spec, name) === 'init' ? [] : ports))
    .find(({ name }) => name === targetPort)?.containerPort;
}

/** The ports of a pod that the text sends requests to, whether the pod declares them or not. */
export function requestedPorts(
  { manifests, settings: { traffic } }: Scenario,
  metadata: ObjectMeta,
  spec: PodSpec,
): number[] {
  const services = manifests.filter(({ kind }) => kind === 'Service') as Manifest<ServiceSpec>[];
  const ports = services
    .filter((service) => selectsPod(service, metadata))
    .flatMap((service) => service.spec.ports.flatMap((port) => targetPortOf(port, spec) ?? []));
  return typeof traffic === 'object' && traffic.port !== undefined ? [...ports, traffic.port] : ports;
}
