import { podSpecKeys } from '../admit.ts';
import { objectsOf, parseDocuments } from '../input/documents.ts';
import type { RestartPolicy } from '../model/pod.ts';
import { pathTo } from '../model/source.ts';
import { isPlain, valueAt } from '../plain.ts';
import { setValue } from './values.ts';

/** Sets the pod's policy in every workload, or in the one named as `job/demo`. It works on a refused text too. */
export function setRestartPolicy(text: string, policy: RestartPolicy, workload?: string): string {
  return objectsOf(parseDocuments(text).documents).reduce((edited, { value, path }) => {
    if (!isPlain(value) || typeof value.kind !== 'string') return edited;
    const keys = podSpecKeys(value);
    const [kind, name] = workload?.split('/') ?? [];
    const written = valueAt(value, ['metadata', 'name']) ?? name;
    const chosen = !workload || (kind?.split('.')[0] === value.kind.toLowerCase() && written === name);
    return keys && chosen ? setValue(edited, pathTo(path, ...keys, 'restartPolicy'), policy) : edited;
  }, text);
}
