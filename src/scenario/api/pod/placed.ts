import type { Container, PodSpec } from '../../model/pod.ts';
import type { Field } from '../field.ts';

/** In the order in which the API server validates them. */
const LISTS = ['containers', 'sidecarContainers', 'initContainers', 'ephemeralContainers'] as const;

export interface PlacedContainer {
  container: Container;
  list: (typeof LISTS)[number];
  field: Field;
}

/** Every container of a pod spec, with its list and its field. */
export function placedContainers(spec: PodSpec, field: Field): PlacedContainer[] {
  const placed: PlacedContainer[] = [];
  for (const list of LISTS)
    spec[list]?.forEach((container, index) => placed.push({ container, list, field: field.at(list, index) }));
  return placed;
}
