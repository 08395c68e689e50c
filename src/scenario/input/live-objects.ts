import type { Field } from '../api/field.ts';
import type { Key } from '../model/source.ts';
import { isPlain, type Plain, valueAt } from '../plain.ts';

const SERVER_FIELDS = ['uid', 'resourceVersion', 'managedFields', 'ownerReferences', 'deletionTimestamp'];
const JOB_LABELS = ['controller-uid', 'batch.kubernetes.io/controller-uid', 'job-name', 'batch.kubernetes.io/job-name'];

/** Takes out of a workload, in place, what a cluster wrote into it, so that it plays as a new object. */
export function stripLeftovers(object: Plain, field: Field): void {
  const strip = (...keys: Key[]): void => {
    const value = valueAt(object, keys);
    if (value == null) return;
    Reflect.deleteProperty(valueAt(object, keys.slice(0, -1)) as object, keys.at(-1) ?? '');
    // kubectl create --dry-run prints an empty status, which is nobody's leftover.
    if (isPlain(value) && Object.keys(value).length === 0) return;
    field.at(...keys).warn(`${keys.at(-1)} is left over from a live object, and is ignored.`, { code: 'live-object' });
  };
  for (const key of SERVER_FIELDS) strip('metadata', key);
  strip('status');
  if (object.kind === 'Pod') strip('spec', 'ephemeralContainers');
  if (object.kind !== 'Job' || valueAt(object, ['spec', 'manualSelector'])) return;
  const labelsAt = ['spec', 'template', 'metadata', 'labels'];
  const hasUid = (keys: Key[]): boolean => JOB_LABELS.slice(0, 2).some((label) => valueAt(object, [...keys, label]));
  if (hasUid(['spec', 'selector', 'matchLabels'])) strip('spec', 'selector');
  if (hasUid(labelsAt)) for (const label of JOB_LABELS) strip(...labelsAt, label);
}

/** The objects that own a live one, as `Deployment/web`. */
export function ownersOf(object: Plain): string[] {
  const owners = valueAt(object, ['metadata', 'ownerReferences']);
  return Array.isArray(owners)
    ? owners.map((owner) => identityOf(valueAt(owner, ['kind']), valueAt(owner, ['name'])))
    : [];
}

export function identityOf(kind: unknown, name: unknown): string {
  return [kind, name].map((part) => (typeof part === 'string' ? part : '')).join('/');
}
