import type { Container } from '../../scenario/model/pod.ts';
import { isWorkload, referenceTo } from '../../scenario/model/scenario.ts';
import {
  directoryOf,
  isHeadless,
  type ServiceDirectory,
  targetPortOf,
} from '../../scenario/model/service-directory.ts';
import { pathTo } from '../../scenario/model/source.ts';
import { type DeploymentSpec, scaledValue } from '../../scenario/model/workloads.ts';
import { valueAt } from '../../scenario/plain.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { ApiServer } from '../api/api-server.ts';
import { type Endpoints, EndpointSet } from '../api/endpoints.ts';
import type { ApiObject } from '../api/objects.ts';
import type { Pod } from '../api/pod.ts';
import type { Timer } from '../clock/clock.ts';
import { LATENCY } from '../clock/latencies.ts';
import { Notifier } from '../clock/task.ts';
import type {
  Backend,
  ObjectList,
  ObjectView,
  Outside,
  PodWorld,
  Resolution,
  Route,
  Unreachable,
} from '../process/contract.ts';
import type { Faults } from './faults.ts';
import { serviceLinks } from './service-links.ts';

/** What the network needs of the machines that it joins. */
interface Hosts {
  readonly api: ApiServer;
  readonly faults: Faults;
  worldOf(pod: Pod): PodWorld | undefined;
  machineOf(
    pod: Pod,
  ): { cutOffBy: EntryId | null; unreachableBy: EntryId | null; changed: Notifier; proxy: KubeProxy } | undefined;
}

/** One node's kube-proxy. Those that reach the API server are equally late, so they share the network's rules. */
export class KubeProxy {
  /** What it had heard when it lost the API server. */
  private staleRules: Map<Endpoints, EndpointSet> | null = null;

  constructor(private readonly network: ClusterNetwork) {}

  rulesFor(endpoints: Endpoints): EndpointSet {
    return this.staleRules?.get(endpoints) ?? this.network.rulesFor(endpoints);
  }

  disconnect(): void {
    const all = [...this.network.hosts.api.endpoints.all.values()];
    this.staleRules ??= new Map(all.map((endpoints) => [endpoints, this.network.rulesFor(endpoints).copy()]));
  }

  connect(): void {
    this.staleRules = null;
  }
}

const COUNTED_KINDS = /^(Pod|Deployment|ReplicaSet|ReplicationController|StatefulSet|Job|CronJob|CloneSet)$/;

/** The name by which a Service publishes a pod, if that Service is the pod's subdomain. */
function memberNameOf({ manifest, name, spec }: Pod, service: string): string | undefined {
  if (manifest.kind === 'StatefulSet') return valueAt(manifest.spec, ['serviceName']) === service ? name : undefined;
  return spec.subdomain === service ? spec.hostname : undefined;
}

/** Mirrors the Available condition in the Deployment controller's `calculateStatus`. */
function isAvailable({ manifest, status }: ApiObject): boolean {
  if (manifest.kind !== 'Deployment' || !status) return false;
  const { maxUnavailable = 0 } = (manifest.spec as DeploymentSpec).strategy.rollingUpdate ?? {};
  return status.available >= status.desired - scaledValue(maxUnavailable, status.desired, 'down');
}

/** What joins the pods: DNS, and the rules that kube-proxy writes. */
export class ClusterNetwork {
  readonly directory: ServiceDirectory;
  /** Set while a pod is being woken by another. What it raises meanwhile is no change of its own, so circles end. */
  isWaking = false;
  /** The workloads that programs have asked for, each with the status that they last heard of. */
  readonly statuses = new Map<ApiObject, ApiObject['status']>();
  /** The latest change of each pod as an endpoint, which is why calls go to it. */
  readonly published = new Map<Pod, EntryId>();
  /** Those of every proxy that reaches the API server. */
  private readonly rules = new Map<Endpoints, EndpointSet>();
  private readonly podsByAddress = new Map<string, Pod>();
  /** The addresses that are not yet in that map. Most runs never look one up. */
  private readonly reported: { address: string; pod: Pod }[] = [];
  /** By endpoints, by pod, or by the reference of a workload. */
  private readonly notifiers = new Map<Endpoints | Pod | string, Notifier>();
  private readonly explanations = new Map<string, EntryId>();

  constructor(readonly hosts: Hosts) {
    const { endpoints: store, pods, objects, context } = hosts.api;
    this.directory = directoryOf(context.scenario);
    store.watch((endpoints, pod, state, cause) => {
      this.published.set(pod, cause);
      this.raise(pod);
      if (isHeadless(endpoints.written) || memberNameOf(pod, endpoints.written.metadata.name)) this.raise(endpoints);
      context.clock.after(LATENCY.proxy, () => {
        this.rulesFor(endpoints).apply(pod, state, cause);
        this.raise(endpoints);
      });
    });
    pods.watch((pod) => {
      if (pod.ip !== pod.reportedIp) this.reported.push({ address: (pod.reportedIp = pod.ip), pod });
      if (this.notifiers.size === 0) return;
      this.raise(pod.workload);
      if (pod.removed) this.raise(pod);
    });
    objects.statusChanged.subscribe(() => {
      for (const [object, seen] of this.statuses) {
        if (object.status === seen) continue;
        this.statuses.set(object, object.status);
        this.raise(object.reference);
      }
    });
    objects.watch((object) => {
      if (object.manifest.kind !== 'Service') return this.raise(object.reference);
      for (const endpoints of store.all.values()) if (endpoints.service === object) this.raise(endpoints);
    });
  }

  /** The way out of a pod. */
  join(pod: Pod): Outside {
    return new PodNetwork(this, pod);
  }

  rulesFor(endpoints: Endpoints): EndpointSet {
    const rules = this.rules.get(endpoints) ?? new EndpointSet();
    this.rules.set(endpoints, rules);
    return rules;
  }

  podAt(address: string): Pod | undefined {
    for (const reported of this.reported.splice(0)) this.podsByAddress.set(reported.address, reported.pod);
    return this.podsByAddress.get(address);
  }

  /** Raised when what the subject answers may have changed. */
  // on demand: calls
  changesOf(subject: Endpoints | Pod | string): Notifier {
    const known = this.notifiers.get(subject);
    if (known) return known;
    const notifier = new Notifier();
    this.notifiers.set(subject, notifier);
    if (typeof subject === 'object' && 'ip' in subject)
      this.hosts.worldOf(subject)?.changed.subscribe(() => this.isWaking || notifier.notify());
    return notifier;
  }

  /** Records once what is amiss with a Service. `keys` lead to the field in its spec. */
  // on demand: calls
  explain({ service }: Endpoints, why: string, text: string, ...keys: string[]): EntryId {
    const { metadata, path } = service.manifest;
    const key = `${metadata.namespace} ${text}`;
    const entry =
      this.explanations.get(key) ??
      this.hosts.api.context.record({
        rule: 'no-endpoints',
        text,
        cause: service.cause,
        path: pathTo(path, 'spec', ...keys),
        data: { service: metadata.name, why },
      });
    this.explanations.set(key, entry);
    return entry;
  }

  private raise(subject: Endpoints | Pod | string): void {
    this.notifiers.get(subject)?.notify();
  }
}

/** Where a name leads. `pods` is set for a name that stands for pods, and not for a cluster IP. */
interface Lookup extends Resolution {
  endpoints?: Endpoints;
  pods?: Pod[];
}

/** The network as one pod sees it. It wakes the pod only for what the pod has looked at. */
class PodNetwork implements Outside {
  readonly changed = new Notifier();
  private watched: Map<Notifier, Timer> | undefined = undefined;

  constructor(
    private readonly network: ClusterNetwork,
    private readonly pod: Pod,
  ) {}

  // on demand: calls
  get fullName(): string | undefined {
    const { manifest, spec, metadata } = this.pod;
    const subdomain = manifest.kind === 'StatefulSet' ? valueAt(manifest.spec, ['serviceName']) : spec.subdomain;
    if (typeof subdomain !== 'string' || subdomain === '') return undefined;
    return `${spec.hostname ?? metadata.name}.${subdomain}.${metadata.namespace}.svc.cluster.local`;
  }

  serviceLinks(container: Container): ReadonlyMap<string, string> {
    return serviceLinks(this.network.hosts.api, this.pod, container);
  }

  // on demand: calls
  resolve(host: string): Lookup {
    const { directory, hosts } = this.network;
    const { faults, api } = hosts;
    this.watch(faults.changed);
    const { service: written, member, host: name } = directory.follow(host, this.pod.metadata.namespace);
    const cutOff = this.cutOffFrom(host, Boolean(written ?? this.network.podAt(name)));
    if (cutOff) return { name, service: written?.metadata.name ?? null, addresses: [], failure: cutOff };
    const endpoints = written && api.endpoints.all.get(written);
    if (!endpoints || faults.isMissing(host)) {
      const pod = this.network.podAt(name);
      const cause = pod ? null : (faults.outageOf(host) ?? faults.outageOf(name));
      const why = faults.isMissing(host) || faults.isMissing(name) ? 'unresolved' : 'outage';
      const failure = cause === null ? null : ({ why, reason: `${host} is down`, cause } as const);
      return { name, service: null, addresses: pod ? [name] : [], failure, ...(pod && { pods: [pod] }) };
    }
    this.watch(this.network.changesOf(endpoints));
    return this.resolveService(endpoints, member);
  }

  // on demand: calls
  route(host: string, port: number | undefined): Route {
    const { endpoints, pods, service, failure } = this.resolve(host);
    const failed = (unreachable: Unreachable): Route => ({ service, backends: [], failure: unreachable });
    const outage = endpoints && this.outageOf(endpoints);
    if (failure ?? outage) return failed((failure ?? outage) as Unreachable);
    const assumed = { service, backends: [], failure: null };
    if (!endpoints)
      return pods && port ? { ...assumed, backends: pods.map((pod) => this.backend(pod, port)) } : assumed;
    if (this.network.directory.backingOf(endpoints.written).assumption && !pods) return assumed;

    const { ports } = endpoints.service.manifest.spec;
    const servicePort = ports.find((one) => one.protocol === 'TCP' && one.port === (port ?? one.port));
    // Only TCP is played, so a port that has none is taken to answer.
    if (!servicePort && (port === undefined || ports.some((one) => one.port === port))) return assumed;
    const backendsAmong = (candidates: Iterable<Pod>): Backend[] =>
      [...candidates].flatMap((pod) => {
        const target = (pods && port) ?? (servicePort && targetPortOf(servicePort, pod.spec));
        return target === undefined ? [] : this.backend(pod, target);
      });
    if (pods) return { ...assumed, backends: backendsAmong(pods) };
    if (!servicePort) {
      const reason = `Service ${service} has no port ${port}`;
      const text = `${reason}, only ${ports.map((one) => one.port).join(', ')}, so connections to it time out.`;
      return failed({ why: 'no-port', reason, cause: this.network.explain(endpoints, 'port', text, 'ports') });
    }
    const rules = (this.network.hosts.machineOf(this.pod)?.proxy ?? this.network).rulesFor(endpoints);
    const ready = backendsAmong(rules.ready);
    const backends = ready.length > 0 ? ready : backendsAmong(rules.terminating);
    if (backends.length > 0) return { ...assumed, backends };
    const reason = `Service ${service} has no ready endpoint`;
    if (rules.ready.size === 0)
      return failed({ why: 'no-endpoint', reason, cause: rules.cause ?? this.neverReady(endpoints) });
    const text = `No pod of Service ${service} has a port named ${servicePort.targetPort}.`;
    return failed({ why: 'no-endpoint', reason, cause: this.network.explain(endpoints, 'target-port', text, 'ports') });
  }

  // on demand: calls
  objects(kind: string, namespace: string, matches: (view: ObjectView) => boolean): ObjectList | null {
    const { objects, pods } = this.network.hosts.api;
    const owners = objects.all.filter(({ manifest }) => {
      if (!isWorkload(manifest) || manifest.metadata.namespace !== namespace) return false;
      const { name, labels } = manifest.metadata;
      if (kind !== 'Pod' || manifest.kind === 'Pod') return manifest.kind === kind && matches({ name, labels });
      const replicas = manifest.kind === 'StatefulSet' ? Number(valueAt(manifest.spec, ['replicas'])) : 1;
      const ofPods = { ...manifest.template.metadata.labels, ...(manifest.kind === 'Job' && { 'job-name': name }) };
      return Array.from({ length: Math.max(1, replicas) }).some((_, index) =>
        matches({ name: `${name}-${index}`, labels: ofPods }),
      );
    });
    if (owners.length === 0) return null;
    for (const object of owners) {
      this.network.statuses.set(object, object.status);
      this.watch(this.network.changesOf(object.reference));
    }
    const absent = owners.find(({ exists }) => !exists);
    const absence = absent ? objects.absenceOf(absent, this.pod) : null;
    if (kind !== 'Pod') {
      const present = owners.filter(({ exists }) => exists);
      const items = present.map((one) => ({
        ...one.manifest.metadata,
        workload: one.status,
        isAvailable: isAvailable(one),
      }));
      return { items, absence };
    }
    const references = new Set(owners.map(({ reference }) => reference));
    const items = [...pods.present]
      .filter(({ workload, metadata }) => references.has(workload) && metadata.namespace === namespace)
      .map(({ metadata, manifest, status }) => {
        const labels = { ...(manifest.kind === 'Job' && { 'job-name': manifest.metadata.name }), ...metadata.labels };
        return { name: metadata.name, labels, pod: status };
      })
      .filter(matches);
    return { items, absence };
  }

  close(): void {
    this.watched?.forEach((subscription) => subscription.cancel());
  }

  /** A node without its network has no DNS and no way out. Its proxy still leads a cluster IP to the node's own pods. */
  private cutOffFrom(host: string, isInCluster: boolean): Unreachable | undefined {
    const machine = this.network.hosts.machineOf(this.pod);
    if (machine) this.watch(machine.changed);
    const cause = machine?.cutOffBy ?? null;
    if (cause === null) return undefined;
    const reason = `${this.pod.node} is cut off`;
    if (!/^[\d.]+$/.test(host)) return { why: 'unresolved', reason: `${reason} from DNS`, cause };
    return isInCluster ? undefined : { why: 'outage', reason, cause };
  }

  /** Mirrors the records of CoreDNS's kubernetes plug-in. */
  private resolveService(endpoints: Endpoints, member: string | undefined): Lookup {
    const { directory } = this.network;
    const { name: service, namespace } = endpoints.written.metadata;
    const name = `${member ? `${member}.` : ''}${service}.${namespace}.svc.cluster.local`;
    const found = { name, service, endpoints, addresses: [], failure: null };
    const unresolved = (because: string, cause: EntryId): Lookup => ({
      ...found,
      failure: { why: 'unresolved', reason: `the name does not resolve while ${because}`, cause },
    });
    const absence = this.network.hosts.api.objects.absenceOf(endpoints.service, this.pod);
    if (absence !== null) return unresolved(`there is no Service ${service}`, absence);
    const address = directory.clusterIPOf(endpoints.written);
    if (address && !member) return { ...found, addresses: [address] };
    if (directory.backingOf(endpoints.written).assumption) return found;
    const outage = this.outageOf(endpoints);
    if (outage) return unresolved(outage.reason, outage.cause);
    const pods = [...endpoints.ready].filter(
      (pod) => !member || member === memberNameOf(pod, service) || member === pod.ip.replaceAll('.', '-'),
    );
    const [first] = endpoints.ready;
    // How many pods a DaemonSet or a custom resource has, and by what names, is not known.
    if (first && !COUNTED_KINDS.test(first.manifest.kind)) return { ...found, pods: pods.length > 0 ? pods : [first] };
    if (pods.length > 0) return { ...found, addresses: pods.map(({ ip }) => ip), pods };
    const because = `Service ${service} has no ready ${member ? `member ${member}` : 'endpoint'}`;
    return unresolved(because, endpoints.cause ?? this.neverReady(endpoints));
  }

  /** An outage cuts a Service off from other workloads. Its own pods still reach each other. */
  private outageOf({ written }: Endpoints): Unreachable | undefined {
    const { name, namespace } = written.metadata;
    const cause = this.network.hosts.faults.outageOf(`${name}.${namespace}.svc.cluster.local`, true);
    if (
      cause === null ||
      this.network.directory.backingOf(written).workloads.some((one) => referenceTo(one) === this.pod.workload)
    )
      return undefined;
    return { why: 'outage', reason: `Service ${name} is down`, cause };
  }

  private neverReady(endpoints: Endpoints): EntryId {
    const { metadata, spec } = endpoints.service.manifest;
    const workloads = this.network.directory.backingOf(endpoints.written).workloads.map(referenceTo);
    const { objects } = this.network.hosts.api;
    const [first = ''] = workloads;
    const isInstalled = workloads.some((reference) => objects.find(reference)?.exists);
    const absence = isInstalled ? null : this.pod.absenceOf(first);
    if (absence !== null) return absence;
    if (workloads.length > 0) {
      const text = `Service ${metadata.name} has no endpoint, since no pod of ${workloads.join(' or ')} has been ready.`;
      return this.network.explain(endpoints, 'not-ready', text);
    }
    const labels = Object.entries(spec.selector ?? {}).map(([key, value]) => `${key}=${value}`);
    const text = `Service ${metadata.name} has no endpoint, since no pod has the labels ${labels.join(', ')}.`;
    return this.network.explain(endpoints, 'selector', text, 'selector');
  }

  private backend(pod: Pod, port: number): Backend {
    const { hosts } = this.network;
    const isUp = (one: Pod): boolean => {
      const machine = hosts.machineOf(one);
      if (machine) this.watch(machine.changed);
      return machine?.unreachableBy === null;
    };
    return {
      name: pod.name,
      port,
      request: (request, cause) => {
        this.watch(this.network.changesOf(pod));
        const isJoined = pod.node === this.pod.node || (isUp(pod) && isUp(this.pod));
        const answer = isJoined ? hosts.worldOf(pod)?.request({ ...request, port }, cause) : undefined;
        const lost = { outcome: 'refused', status: 0, latency: LATENCY.noRoute, container: null, cause: null } as const;
        const result = answer ?? { ...lost, error: 'No route to host' };
        return { ...result, cause: result.cause ?? this.network.published.get(pod) ?? pod.createdEntry };
      },
    };
  }

  private watch(notifier: Notifier): void {
    this.watched ??= new Map();
    if (this.watched.has(notifier)) return;
    const subscription = notifier.begin(() => this.wake());
    this.watched.set(notifier, subscription);
  }

  private wake(): void {
    const { network } = this;
    const wasWaking = network.isWaking;
    network.isWaking = true;
    this.changed.notify();
    network.isWaking = wasWaking;
  }
}
