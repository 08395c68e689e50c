import { allContainers, kindOf } from '../../scenario/model/containers.ts';
import type { Container, Labels, ObjectMeta, PodSpec, ResourceList } from '../../scenario/model/pod.ts';
import { referenceTo, type Workload } from '../../scenario/model/scenario.ts';
import { sharedPathTo, type SourcePath } from '../../scenario/model/source.ts';
import { appended, mapped } from '../../scenario/plain.ts';
import { writeQuantity } from '../../scenario/quantity.ts';
import { effectiveResources, qosClassOf } from '../../scenario/resources.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { Injection, TraceContainer, TracePod } from '../../trace/pod.ts';
import { type Condition, isTerminal, type PodStatus } from '../../trace/status.ts';
import { drawName } from '../clock/random.ts';
import type { Context } from '../context.ts';
import type { PodView } from '../process/contract.ts';
import { type Happening, PodRecorder } from '../recorder.ts';
import type { ObjectStore } from './objects.ts';

/** A pod on its way through admission. `spec` is shared with other pods, so replace it instead of changing it. */
export interface PodDraft {
  /** Its index in the trace, for entries. */
  readonly index: number;
  readonly manifest: Workload;
  readonly cause: EntryId;
  metadata: ObjectMeta;
  spec: PodSpec;
  injections: Injection[];
  /** Where injected containers stand in the text, if they do. */
  containerPaths: Record<string, SourcePath>;
}

/** The controller that a pod belongs to directly: a Deployment's pod has a ReplicaSet. One object stands for each. */
export interface PodOwner {
  readonly kind: string;
  readonly name: string;
  /** Its `spec.replicas` now; null for a kind that has none, such as a Job or a DaemonSet. */
  readonly replicas: number | null;
}

export interface Deletion {
  /** When it was first asked for. */
  at: number;
  /** Seconds. */
  grace: number;
  cause: EntryId;
}

const UNORDERED: TracePod['order'] = { start: [], stop: [] };
const UNREPORTED: PodStatus = { phase: 'Pending', conditions: [], initContainerStatuses: [], containerStatuses: [] };
const CONTAINER_LISTS = ['containers', 'initContainers', 'sidecarContainers'] as const;

/** A pod as the API server holds it. Change it through `PodStore`. Its own times are milliseconds. */
export class Pod implements PodView {
  readonly index: number;
  readonly manifest: Workload;
  readonly workload: string;
  readonly name: string;
  readonly createdAt: number;
  readonly createdEntry: EntryId;
  readonly createdLabels: Labels;
  readonly recorder: PodRecorder;
  metadata: ObjectMeta;
  spec: PodSpec;
  status = UNREPORTED;
  ip = '';
  /** The address as of its latest change in the API. */
  reportedIp = '';
  /** Null until it is bound. */
  node: string | null = null;
  /** The only node that it may run on, as for a DaemonSet's. */
  pinnedNode: string | null = null;
  priority = 0;
  mayPreempt = true;
  deletion: Deletion | null = null;
  removed = false;
  /** When Ready last turned true; null while it is false. */
  readySince: number | null = null;
  hasBeenReady = false;
  /** Its owner's note of where it has filed it, which spares a look into each set at each change. */
  ownerSets = 0;
  /** The entries of its latest change, of the latest to its spec or labels, and of the latest to its phase. */
  cause: EntryId;
  specEntry: EntryId;
  phaseEntry: EntryId;
  private readonly containerPaths: Record<string, SourcePath>;
  private drawnUid: string | undefined = undefined;
  /** The container that was last asked for, and its path. */
  private lastContainer = '';
  private lastPath: SourcePath | null = null;

  constructor(
    readonly context: Context,
    private readonly objects: ObjectStore,
    draft: PodDraft,
    readonly owner: PodOwner | null,
    /** Which of its workload's templates it was made from, counting from 1. */
    readonly revision: number,
  ) {
    this.index = draft.index;
    this.manifest = draft.manifest;
    this.workload = referenceTo(draft.manifest);
    this.metadata = draft.metadata;
    this.spec = draft.spec;
    this.containerPaths = draft.containerPaths;
    this.createdAt = context.clock.now;
    this.name = draft.metadata.name;
    this.createdEntry = this.record({
      rule: 'pod-created',
      text: `Pod ${this.name} is created.`,
      cause: draft.cause,
      path: draft.manifest.path,
    });
    this.cause = this.specEntry = this.phaseEntry = this.createdEntry;
    this.createdLabels = draft.metadata.labels;
    this.recorder = new PodRecorder(context.recorder, this.startTrace(draft));
  }

  get uid(): string {
    this.drawnUid ??= drawName(this.context.seed, ['uid', this.name, this.index], 32, '0123456789abcdef').replace(
      /^(.{8})(.{4})(.{4})(.{4})/,
      '$1-$2-$3-$4-',
    );
    return this.drawnUid;
  }

  get isReady(): boolean {
    return this.readySince !== null;
  }

  /** Neither finished nor being deleted: what controllers count. */
  get isActive(): boolean {
    return !this.deletion && !isTerminal(this.status.phase);
  }

  /** Why an object of the text that it refers to, such as `secret/db`, does not exist now; else null. */
  absenceOf(reference: string): EntryId | null {
    return this.objects.absenceOfNamed(reference, this);
  }

  /** Where a field of the pod spec stands in the text. */
  specPath(...keys: (string | number)[]): SourcePath {
    return sharedPathTo(this.manifest.podSpecPath, keys);
  }

  pathOf(container: string, ...keys: (string | number)[]): SourcePath | null {
    const path = this.containerPath(container);
    return path && sharedPathTo(path, keys);
  }

  private containerPath(container: string): SourcePath | null {
    if (this.lastContainer !== container) this.lastPath = this.findPathOf((this.lastContainer = container));
    return this.lastPath;
  }

  private findPathOf(container: string): SourcePath | null {
    const injected = this.containerPaths[container];
    if (Array.isArray(injected)) return injected;
    for (const list of CONTAINER_LISTS) {
      const index = this.manifest.template.spec[list]?.findIndex(({ name }) => name === container) ?? -1;
      if (index >= 0) return this.specPath(list, index);
    }
    return null;
  }

  /** Records an entry about this pod. Its YAML is the container's unless a path is given. */
  record(happening: Happening): EntryId {
    const { path, container } = happening;
    return this.context.recorder.record(
      happening,
      this.index,
      path ?? (container ? this.containerPath(container) : null),
    );
  }

  describeContainer({ name, image }: Container, injectedBy: string | null = null): TraceContainer {
    const path = this.containerPath(name);
    const source = this.context.recorder.locate(path);
    return { name, kind: kindOf(this.spec, name), image, path, source, injectedBy, activities: [], facts: [] };
  }

  private startTrace({ injections }: PodDraft): TracePod {
    const { name, namespace, labels, annotations } = this.metadata;
    const { resources, qosClass } = describeResources(this.spec);
    return {
      name,
      namespace,
      labels,
      annotations,
      workload: this.workload,
      revision: this.revision,
      node: null,
      createdAt: this.context.seconds,
      removedAt: null,
      spec: this.spec,
      specPath: this.manifest.podSpecPath,
      specChanges: [],
      resources,
      qosClass,
      containers: mapped(allContainers(this.spec), (container) =>
        this.describeContainer(container, injections.find(({ containers }) => containers.includes(container.name))?.by),
      ),
      order: UNORDERED,
      rows: [],
      runs: [],
      events: [],
      statuses: [],
      hooks: [],
      probes: [],
      graceWindows: [],
      needs: [],
      injections,
      createdEntry: this.cause,
    };
  }
}

interface PodResources extends Pick<TracePod, 'resources' | 'qosClass'> {
  /** The effective request, in cores, bytes and counts. A pod also takes one of a node's `pods`. */
  request: Record<string, number>;
}

// The pods of a workload share one spec.
const described = new WeakMap<PodSpec, PodResources>();

export function describeResources(spec: PodSpec): PodResources {
  let found = described.get(spec);
  if (!found) {
    const { requests, limits } = effectiveResources(spec);
    found = {
      resources: { requests: written(requests), limits: written(limits) },
      qosClass: qosClassOf(spec),
      request: { ...requests, pods: 1 },
    };
    described.set(spec, found);
  }
  return found;
}

function written(amounts: Record<string, number>): ResourceList {
  return Object.fromEntries(
    Object.entries(amounts).map(([resource, amount]) => [resource, writeQuantity(resource, amount)]),
  );
}

export interface ConditionValue extends Pick<Condition, 'type' | 'status'> {
  reason?: string | undefined;
  message?: string | undefined;
}

/** Dates a condition: its transition time moves only when its status does. An unchanged one is `old` itself. */
export function stamp(value: ConditionValue, old: Condition | undefined, now: number): Condition {
  const { type, status, reason, message } = value;
  const isSteady = old !== undefined && old.status === status;
  if (isSteady && old.reason === reason && old.message === message) return old;
  const lastTransitionTime = isSteady ? old.lastTransitionTime : now;
  if (reason !== undefined && message !== undefined) return { type, status, lastTransitionTime, reason, message };
  if (reason !== undefined) return { type, status, lastTransitionTime, reason };
  return message === undefined ? { type, status, lastTransitionTime } : { type, status, lastTransitionTime, message };
}

/** The conditions with one of them set. */
export function withValue(conditions: Condition[], value: ConditionValue, now: number): Condition[] {
  for (let index = 0; index < conditions.length; index++) {
    const old = conditions[index] as Condition;
    if (old.type === value.type) return conditions.with(index, stamp(value, old, now));
  }
  return appended(conditions, stamp(value, undefined, now));
}

export function withCondition(status: PodStatus, value: ConditionValue, now: number): PodStatus {
  return withConditions(status, withValue(status.conditions, value, now));
}

/** A copy that is built field by field, as `generateStatus` builds one, since statuses of one shape are much faster to read. */
export function withConditions(status: PodStatus, conditions: Condition[]): PodStatus {
  const { phase, startTime, initContainerStatuses, containerStatuses, podIP } = status;
  if (status.ephemeralContainerStatuses || status.reason || status.message) return { ...status, conditions };
  if (startTime === undefined) return { phase, conditions, initContainerStatuses, containerStatuses };
  return podIP === undefined
    ? { phase, startTime, conditions, initContainerStatuses, containerStatuses }
    : { phase, startTime, conditions, initContainerStatuses, containerStatuses, podIP };
}
