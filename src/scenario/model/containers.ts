import type { Container, PodSpec, Probe, ProbeType } from './pod.ts';

export type ContainerKind = 'init' | 'sidecar' | 'app' | 'ephemeral';

export const PROBE_TYPES: readonly ProbeType[] = ['startup', 'readiness', 'liveness'];

export const PROBE_FIELDS = {
  startup: 'startupProbe',
  readiness: 'readinessProbe',
  liveness: 'livenessProbe',
} as const;

export function probeOf(container: Container, type: ProbeType): Probe | undefined {
  if (type === 'startup') return container.startupProbe;
  return type === 'readiness' ? container.readinessProbe : container.livenessProbe;
}

/** Init containers and sidecars, then apps, then ephemeral containers. */
export function allContainers(spec: PodSpec): readonly Container[] {
  if (!spec.initContainers && !spec.sidecarContainers && !spec.ephemeralContainers) return spec.containers;
  return [
    ...(spec.initContainers ?? []),
    ...(spec.sidecarContainers ?? []),
    ...spec.containers,
    ...(spec.ephemeralContainers ?? []),
  ];
}

export function findContainer(spec: PodSpec, name: string): Container | undefined {
  return (
    named(spec.initContainers, name) ??
    named(spec.sidecarContainers, name) ??
    named(spec.containers, name) ??
    named(spec.ephemeralContainers, name)
  );
}

/** Whether an entry of `initContainers` is a native sidecar. */
export function isSidecar({ restartPolicy }: Pick<Container, 'restartPolicy'>): boolean {
  return restartPolicy === 'Always';
}

/** `sidecar` means a native one. */
export function kindOf(spec: PodSpec, name: string): ContainerKind {
  const { initContainers, ephemeralContainers } = spec;
  const init = initContainers && named(initContainers, name);
  if (init) return isSidecar(init) ? 'sidecar' : 'init';
  return ephemeralContainers && named(ephemeralContainers, name) ? 'ephemeral' : 'app';
}

/** A probe's or hook's port, which may be the name of one that the container declares. */
export function resolvePort(container: Container, port: number | string): number | undefined {
  if (typeof port === 'number') return port;
  return container.ports?.find(({ name }) => name === port)?.containerPort ?? (Number(port) || undefined);
}

/** The ordinary containers, after those of the proposed `sidecarContainers` list. */
export function appsOf(spec: PodSpec): Container[] {
  return spec.sidecarContainers ? [...spec.sidecarContainers, ...spec.containers] : spec.containers;
}

/** The native sidecars. */
export function sidecarsOf(spec: PodSpec): Container[] {
  return spec.initContainers?.filter(isSidecar) ?? [];
}

/** The ConfigMaps and Secrets without which a container's variables cannot be built, as `secret/db`. */
export function requiredByVariables({ env = [], envFrom = [] }: Container): string[] {
  if (env.length + envFrom.length === 0) return [];
  const references = [
    ...envFrom.map(({ configMapRef, secretRef }) => ({ configmap: configMapRef, secret: secretRef })),
    ...env.map(({ valueFrom }) => ({ configmap: valueFrom?.configMapKeyRef, secret: valueFrom?.secretKeyRef })),
  ];
  return references
    .flatMap((kinds) => Object.entries(kinds))
    .flatMap(([kind, source]) => (source && !source.optional ? `${kind}/${source.name}` : []));
}

/** The engine looks things up by name all the time, and a loop allocates nothing. */
export function named<Item extends { name: string }>(
  items: readonly Item[] | undefined,
  name: string,
): Item | undefined {
  if (items === undefined) return undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as Item;
    if (item.name === name) return item;
  }
  return undefined;
}

/** The sidecars, and then the apps. */
export function longRunningOf(spec: PodSpec): readonly Container[] {
  return spec.initContainers ? [...sidecarsOf(spec), ...appsOf(spec)] : appsOf(spec);
}
