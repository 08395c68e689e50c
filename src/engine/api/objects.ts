import { admitManifest } from '../../scenario/admit.ts';
import { type Installer, installerOf, phasesOf } from '../../scenario/install.ts';
import { isWorkload, type Manifest, referenceTo } from '../../scenario/model/scenario.ts';
import { groupBy } from '../../scenario/plain.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { TraceWorkload, WorkloadCounts } from '../../trace/trace.ts';
import { Notifier } from '../clock/task.ts';
import type { Context } from '../context.ts';

/** What a workload's controller reports of it. */
export interface ObjectStatus extends Omit<WorkloadCounts, 'at'> {
  /** Of a Job or a Pod; null until it has ended. */
  outcome?: 'Complete' | 'Failed' | null;
  cause: EntryId;
}

/** A pod, or a controller that is about to make one. */
interface Asker {
  workload: string;
  metadata: { namespace: string };
  index?: number;
}

/** An object of the text, as the API server holds it now. */
export interface ApiObject<Spec = unknown> {
  /** As `deployment/web`. */
  readonly reference: string;
  /** Replaced, never changed, by an update. */
  manifest: Manifest<Spec>;
  /** False before its turn in an install, and once it is deleted. */
  exists: boolean;
  deleted: boolean;
  /** Null for a kind that makes no pods, and until its controller has looked. */
  status: ObjectStatus | null;
  /** The entry of its latest change. */
  cause: EntryId;
  /** Present when it makes pods. */
  readonly trace: TraceWorkload | null;
}

/** Everything but pods. */
export class ObjectStore {
  /** Every object of the text, whether it exists or not. */
  readonly all: ApiObject[];
  readonly statusChanged = new Notifier();
  /** Set by an installer: why an object has not been created, as a clause. */
  explainAbsence: ((object: ApiObject) => { why: string; text: string; cause: EntryId }) | undefined = undefined;
  private readonly byReference: ReadonlyMap<string, ApiObject[]>;
  private readonly absences = new Map<string, EntryId>();
  private readonly watchers: ((object: ApiObject, isNew: boolean) => void)[] = [];
  private readonly guards: ((object: ApiObject, next: Manifest) => string | null)[] = [];

  constructor(private readonly context: Context) {
    const installer = installerOf(context.scenario);
    this.all = context.scenario.manifests.map((manifest) => this.add(manifest, installer));
    this.byReference = groupBy(this.all, ({ reference }) => reference);
  }

  /** The reader has validated the objects of each kind, so the caller names the type of their spec. */
  list<Spec = unknown>(kind: string): ApiObject<Spec>[] {
    return this.all.filter(({ manifest }) => manifest.kind === kind) as ApiObject<Spec>[];
  }

  find(reference: string): ApiObject | undefined {
    return this.byReference.get(reference)?.[0];
  }

  /** Calls `watcher` after each update and deletion, and after each creation by an installer. */
  watch(watcher: (object: ApiObject, isNew: boolean) => void): void {
    this.watchers.push(watcher);
  }

  /** Adds a validating webhook for updates. It returns its refusal, or null. */
  guard(check: (object: ApiObject, next: Manifest) => string | null): void {
    this.guards.push(check);
  }

  create(object: ApiObject, cause: EntryId | null): void {
    const { manifest } = object;
    const text = `${titleOf(manifest)} is submitted.`;
    Object.assign(object, { exists: true, deleted: false, status: null });
    this.announce(object, this.context.record({ rule: 'submitted', text, cause, path: manifest.path }), true);
  }

  /** Replaces an object with what `change` makes of a copy. Returns the API server's refusal, or null. */
  // on demand: actions
  update(object: ApiObject, change: (raw: Record<string, unknown>) => object, cause: EntryId): string | null {
    const { apiVersion, kind, metadata, spec, fields, data, path, podSpecPath } = object.manifest;
    const { features, settings } = this.context.scenario;
    const raw = change(
      structuredClone({
        apiVersion,
        kind,
        metadata,
        spec,
        ...fields,
        ...(data && { [kind === 'Secret' ? 'stringData' : 'data']: data }),
      }),
    );
    const { manifest, errors } = admitManifest(raw, path, features, settings.proposals ?? []);
    if (!manifest) return errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
    const refusal = this.guards.map((check) => check(object, manifest)).find((found) => found !== null);
    if (refusal) return refusal;
    object.manifest = podSpecPath ? { ...manifest, podSpecPath } : manifest;
    this.announce(object, cause);
    return null;
  }

  /** Its controller deletes its pods. */
  delete(object: ApiObject, cause: EntryId): void {
    object.exists = false;
    object.deleted = true;
    this.announce(object, cause);
  }

  /** Null when the object exists. Otherwise the entry that tells a workload why it does not, which is recorded once. */
  absenceOf(object: ApiObject, asker: Asker): EntryId | null {
    if (object.exists) return null;
    const { reference, manifest } = object;
    const { workload, index: pod } = asker;
    const key = `${reference} ${object.cause} ${workload} ${pod}`;
    const known = this.absences.get(key);
    if (known !== undefined) return known;
    const {
      why,
      text: reason,
      cause,
    } = !object.deleted && this.explainAbsence
      ? this.explainAbsence(object)
      : { why: 'deleted', text: 'it has been deleted', cause: object.cause };
    const text = `${titleOf(manifest)} does not exist${why === 'later' ? ' yet' : ''}: ${reason}.`;
    const data = { object: reference, workload, why };
    const entry = this.context.record({ rule: 'object-absent', text, cause, pod, path: manifest.path, data });
    this.absences.set(key, entry);
    return entry;
  }

  /** The same by name, such as `secret/db`. What is not in the text is assumed to exist. */
  absenceOfNamed(reference: string, asker: Asker): EntryId | null {
    const named = this.byReference.get(reference) ?? [];
    const near = named.filter(({ manifest }) => manifest.metadata.namespace === asker.metadata.namespace);
    const candidates = near.length > 0 ? near : named;
    const last = candidates.at(-1);
    return !last || candidates.some(({ exists }) => exists) ? null : this.absenceOf(last, asker);
  }

  setStatus(object: ApiObject, status: ObjectStatus): void {
    object.status = status;
    this.statusChanged.notify();
  }

  private announce(object: ApiObject, cause: EntryId, isNew = false): void {
    object.cause = cause;
    for (const watcher of this.watchers) watcher(object, isNew);
  }

  private add(manifest: Manifest, installer: Installer): ApiObject {
    const { kind, metadata, path } = manifest;
    const reference = referenceTo(manifest);
    const source = this.context.scenario.locate(path);
    const trace = isWorkload(manifest) ? { reference, kind, name: metadata.name, source, counts: [], marks: [] } : null;
    if (trace && phasesOf(manifest, installer).length > 0) this.context.recorder.add('workloads', trace);
    const object = { reference, manifest, exists: false, deleted: false, status: null, cause: 0, trace };
    if (installer === 'apply') this.create(object, null);
    return object;
  }
}

/** As `Deployment web`. */
export function titleOf({ kind, metadata }: Manifest): string {
  return `${kind} ${metadata.name}`;
}
