import { findContainer } from '../../../scenario/model/containers.ts';
import type { Container, EnvVar, KeyRef, RunAs } from '../../../scenario/model/pod.ts';
import { parseQuantity } from '../../../scenario/quantity.ts';
import type { Context } from '../../context.ts';
import type { Outside, PodView } from '../contract.ts';
import { MAX_TEXT } from './streams.ts';
import { unknownText } from './unknown.ts';

/** A pod, and the run whose text its references point into. */
export interface PodInRun {
  readonly context: Context;
  readonly pod: PodView;
}

export type DataKind = 'configmap' | 'secret';

const NODE_ADDRESS = '10.0.0.2';
/** What stands in for a limit that is not set: the node's allocatable amount. */
const NODE_SIZE: Record<string, string> = { cpu: '4', memory: '16Gi', 'ephemeral-storage': '100Gi' };

/** The entries of a ConfigMap or Secret. One that is not in the text is assumed, unless the scenario calls it missing. */
export function dataOf(
  { context, pod }: PodInRun,
  kind: DataKind,
  name: string,
): Record<string, string> | 'missing' | 'assumed' {
  const { settings, manifests } = context.scenario;
  if (settings.missing?.some((reference) => reference.toLowerCase() === `${kind}/${name}`)) return 'missing';
  const named = manifests.filter((manifest) => manifest.metadata.name === name && manifest.kind.toLowerCase() === kind);
  const manifest = named.findLast(({ metadata }) => metadata.namespace === pod.metadata.namespace) ?? named.at(-1);
  return manifest ? (manifest.data ?? {}) : 'assumed';
}

/** A field of the downward API. */
// on demand: profiles
export function fieldOf({ pod }: PodInRun, fieldPath: string): string {
  const [, map, key] = /^metadata\.(labels|annotations)(?:\['(.*)'\])?$/.exec(fieldPath) ?? [];
  if (map) {
    const entries = Object.entries(pod.metadata[map as 'labels' | 'annotations']);
    if (key !== undefined) return entries.find(([name]) => name === key)?.[1] ?? '';
    return entries
      .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
      .sort()
      .join('\n');
  }
  const fields = new Map([
    ['metadata.name', pod.metadata.name],
    ['metadata.namespace', pod.metadata.namespace],
    ['metadata.uid', pod.uid],
    ['spec.nodeName', pod.node ?? ''],
    ['spec.serviceAccountName', pod.spec.serviceAccountName ?? 'default'],
    ['status.podIP', pod.ip],
    ['status.hostIP', NODE_ADDRESS],
  ]);
  return fields.get(fieldPath.replace(/IPs$/, 'IP')) ?? '';
}

export type ResourceRef = NonNullable<NonNullable<EnvVar['valueFrom']>['resourceFieldRef']>;

// on demand: profiles
export function resourceOf({ pod }: PodInRun, own: Container | undefined, ref: ResourceRef): string {
  const [list, resource = ''] = ref.resource.split('.');
  const { resources } = (ref.containerName ? findContainer(pod.spec, ref.containerName) : own) ?? {};
  const amount =
    list === 'limits' ? (resources?.limits?.[resource] ?? NODE_SIZE[resource]) : resources?.requests?.[resource];
  return String(Math.ceil(parseQuantity(amount ?? 0) / (parseQuantity(ref.divisor ?? 1) || 1) - 1e-9) || 0);
}

const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** What a container's variables and command are made from. */
interface ContainerConfig {
  readonly kernel: PodInRun & { readonly hostname: string; readonly outside: Outside };
  readonly container: Container;
  readonly image: {
    entrypoint: string[];
    cmd: string[];
    env?: Record<string, string>;
    isComplete: boolean;
    hasKnownVariables?: boolean;
  };
  readonly uid: number;
}

/** Kubernetes' own expansion: `$(NAME)` if it is defined, and `$$` to `$`. Mirrors expansion.Expand. */
export function expandReferences(text: string, variables: ReadonlyMap<string, string>): string {
  let room = MAX_TEXT;
  return text.replace(/\$(?:\$|\(([^)]*)\))/g, (whole, name?: string) => {
    const value = name === undefined ? '$' : (variables.get(name) ?? whole);
    return (room -= value.length) < 0 ? whole : value;
  });
}

function keyRefOf({ valueFrom }: EnvVar): [DataKind, KeyRef] | null {
  if (valueFrom?.configMapKeyRef) return ['configmap', valueFrom.configMapKeyRef];
  return valueFrom?.secretKeyRef ? ['secret', valueFrom.secretKeyRef] : null;
}

function sourcesOf({
  envFrom = [],
}: Container): { kind: DataKind; name: string; optional?: boolean; prefix: string }[] {
  return envFrom.flatMap(({ configMapRef, secretRef, prefix = '' }) => {
    const ref = configMapRef ?? secretRef;
    return ref ? [{ kind: configMapRef ? 'configmap' : 'secret', ...ref, prefix }] : [];
  });
}

/** Mirrors the errors of the kubelet's makeEnvironmentVariables. */
export function environmentError(kernel: PodInRun, container: Container): string | null {
  if (!container.env && !container.envFrom) return null;
  for (const { kind, name, optional } of sourcesOf(container)) {
    if (!optional && dataOf(kernel, kind, name) === 'missing') return `${kind} "${name}" not found`;
  }
  for (const variable of container.env ?? []) {
    const [kind, ref] = keyRefOf(variable) ?? [];
    if (!kind || !ref || ref.optional) continue;
    const data = dataOf(kernel, kind, ref.name);
    if (data === 'missing') return `${kind} "${ref.name}" not found`;
    if (data === 'assumed' || Object.hasOwn(data, ref.key)) continue;
    const object = `${kind === 'secret' ? 'Secret' : 'ConfigMap'} ${kernel.pod.metadata.namespace}/${ref.name}`;
    return `couldn't find key ${ref.key} in ${object}`;
  }
  return null;
}

function valueOf(config: ContainerConfig, variable: EnvVar, earlier: ReadonlyMap<string, string>): string | undefined {
  const { kernel, container } = config;
  const { fieldRef, resourceFieldRef } = variable.valueFrom ?? {};
  if (fieldRef) return fieldOf(kernel, fieldRef.fieldPath);
  if (resourceFieldRef) return resourceOf(kernel, container, resourceFieldRef);
  const [kind, ref] = keyRefOf(variable) ?? [];
  if (!kind || !ref) return expandReferences(String(variable.value ?? ''), earlier);
  const data = dataOf(kernel, kind, ref.name);
  if (data === 'assumed') return unknownText(variable.name);
  return data !== 'missing' && Object.hasOwn(data, ref.key) ? data[ref.key] : undefined;
}

/** Whether variables may come from an object that is not in the text. */
export function hasUnknownVariables({ kernel, container }: ContainerConfig): boolean {
  return sourcesOf(container).some(({ kind, name }) => dataOf(kernel, kind, name) === 'assumed');
}

/** Whether a variable that nothing in the text sets may have a value all the same: from `envFrom`, the image or a Service. */
export function mayBeSet(config: ContainerConfig, name: string): boolean {
  if (!/^[A-Z][A-Z\d_]*$/.test(name)) return false;
  const { isComplete, hasKnownVariables = isComplete } = config.image;
  const isLink = config.kernel.pod.spec.enableServiceLinks !== false && /_SERVICE_(HOST|PORT)|_PORT_\d+_TCP/.test(name);
  return !hasKnownVariables || isLink || hasUnknownVariables(config);
}

/** What the kubelet sets: the Services' variables, and over them the container's own. That is all that `$(NAME)` can name. */
export function declaredVariables(config: ContainerConfig): ReadonlyMap<string, string> {
  const { kernel, container } = config;
  const links = kernel.outside.serviceLinks(container);
  if (!container.env && !container.envFrom) return links;
  const declared = new Map(links);
  for (const { kind, name, prefix } of sourcesOf(container)) {
    const data = dataOf(kernel, kind, name);
    if (typeof data !== 'string') for (const [key, value] of Object.entries(data)) declared.set(prefix + key, value);
  }
  for (const variable of container.env ?? []) {
    const value = valueOf(config, variable, declared);
    if (value !== undefined) declared.set(variable.name, value);
  }
  return declared;
}

/** `declared` over the variables of the image and the runtime. */
export function environmentOf(
  config: ContainerConfig,
  declared: ReadonlyMap<string, string>,
): ReadonlyMap<string, string> {
  const { kernel, image } = config;
  const env = new Map<string, string>();
  env
    .set('PATH', DEFAULT_PATH)
    .set('HOSTNAME', kernel.hostname)
    .set('HOME', config.uid === 0 ? '/root' : '/');
  for (const name in image.env) env.set(name, image.env[name] ?? '');
  declared.forEach((value, name) => env.set(name, value));
  return env;
}

export function searchPathOf({ image }: ContainerConfig, declared: ReadonlyMap<string, string>): string {
  return declared.get('PATH') ?? image.env?.PATH ?? DEFAULT_PATH;
}

/** `command` replaces the image's entrypoint and its default arguments; `args` replaces only the latter. */
export function commandOf({ container, image }: ContainerConfig, declared: ReadonlyMap<string, string>): string[] {
  if (!container.command && !container.args)
    return image.cmd.length > 0 ? [...image.entrypoint, ...image.cmd] : image.entrypoint;
  const expand = (words: string[] = []): string[] => words.map((word) => expandReferences(word, declared));
  const args = expand(container.args);
  if (container.command?.length) return [...expand(container.command), ...args];
  return [...image.entrypoint, ...(args.length > 0 ? args : image.cmd)];
}

export function runAsOf(pod: PodView, container: Container): RunAs {
  return { ...pod.spec.securityContext, ...container.securityContext };
}

/** Mirrors `verifyRunAsNonRoot`. An image whose user is not known is assumed to have one that passes. */
export function userError(pod: PodView, container: Container, imageRunsAsRoot = false): string | null {
  if (!pod.spec.securityContext && !container.securityContext) return null;
  const { runAsNonRoot, runAsUser } = runAsOf(pod, container);
  if (!runAsNonRoot) return null;
  const { metadata, uid } = pod;
  const where = `(pod: "${metadata.name}_${metadata.namespace}(${uid})", container: ${container.name})`;
  if (runAsUser === 0) return `container's runAsUser breaks non-root policy ${where}`;
  const isRoot = runAsUser === undefined && imageRunsAsRoot;
  return isRoot ? `container has runAsNonRoot and image will run as root ${where}` : null;
}
