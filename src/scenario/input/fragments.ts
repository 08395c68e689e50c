import type { Key } from '../model/source.ts';
import { isPlain, nest, type Plain, valueAt, withValue } from '../plain.ts';

const CONTAINER_KEYS = ['image', 'startupProbe', 'readinessProbe', 'livenessProbe', 'lifecycle', 'command'];
const FRAGMENT_NAME = 'demo';

/** For a piece cut from a manifest: the keys that lead from a whole object down to it. */
export function fragmentPrefix(value: unknown): Key[] | undefined {
  if (Array.isArray(value)) return value.some(isContainer) ? ['spec', listFor(value)] : undefined;
  if (!isPlain(value) || 'kind' in value) return undefined;
  if ('containers' in value || 'initContainers' in value || isPlain(valueAt(value, ['template', 'spec'])))
    return ['spec'];
  if (isContainer(value)) return ['spec', listFor([value]), 0];
  return fragmentPrefix(value.spec)?.length === 1 ? [] : undefined;
}

/** The whole object that a fragment is played as, with stand-ins for what it lacks. `ordinal` counts fragments from 1. */
export function completeFragment(value: unknown, prefix: Key[], ordinal: number): Plain {
  let object = nest(prefix, value) as Plain;
  const fill = (keys: Key[], standIn: unknown): void => {
    if (valueAt(object, keys) === undefined) object = withValue(object, keys, standIn) as Plain;
  };
  fill(['metadata', 'name'], ordinal > 1 ? `${FRAGMENT_NAME}-${ordinal}` : FRAGMENT_NAME);
  const template = valueAt(object, ['spec', 'template']);
  if (template === undefined) {
    fill(['spec', 'containers'], [{ name: 'app', image: 'app' }]);
    if (prefix.length === 3) {
      const name = prefix[1] === 'containers' ? 'app' : 'sidecar';
      for (const key of ['name', 'image']) fill([...prefix, key], name);
    }
    return { ...object, apiVersion: 'v1', kind: 'Pod' };
  }
  if ((valueAt(template, ['spec', 'restartPolicy']) ?? 'Always') !== 'Always') {
    return { ...object, apiVersion: 'batch/v1', kind: 'Job' };
  }
  const labels = ['spec', 'template', 'metadata', 'labels'];
  fill(labels, valueAt(object, ['spec', 'selector', 'matchLabels']) ?? { app: FRAGMENT_NAME });
  fill(['spec', 'selector'], { matchLabels: valueAt(object, labels) });
  return { ...object, apiVersion: 'apps/v1', kind: 'Deployment' };
}

/** `restartPolicy: Always` marks a native sidecar, which was cut from the init list. */
function listFor(containers: unknown[]): string {
  return containers.some((container) => valueAt(container, ['restartPolicy']) === 'Always')
    ? 'initContainers'
    : 'containers';
}

function isContainer(value: unknown): boolean {
  return isPlain(value) && !('kind' in value) && CONTAINER_KEYS.some((key) => key in value);
}
