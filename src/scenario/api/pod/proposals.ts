import type { Proposal } from '../../model/proposals.ts';
import type { Container, PodSpec } from '../../model/pod.ts';
import { valueAt } from '../../plain.ts';
import type { Field } from '../field.ts';
import { checkDependencies, DEPENDENCY_LISTS } from './dependencies.ts';
import { type PlacedContainer, placedContainers } from './placed.ts';

const MARKERS = [['sidecar'], ['daemon'], ['lifecycle', 'type']];
const GRAPH_FIELDS = [...DEPENDENCY_LISTS, 'stopWhenUnneeded'];

/** Refuses the fields of a design that the scenario does not name, and validates those of one that it does. */
export function admitProposedFields(spec: PodSpec, field: Field, proposals: readonly Proposal[]): void {
  const containers = placedContainers(spec, field);
  const written = (paths: string[][]): Field[] =>
    containers.flatMap(({ container, field: at }) =>
      paths.filter((keys) => valueAt(container, keys) !== undefined).map((keys) => at.at(...keys)),
    );
  if (proposals.includes('sidecar-flag')) admitSidecarFlags(containers, field);
  else {
    if (spec.sidecarContainers) refuse(field.at('sidecarContainers'), 'sidecar-flag');
    for (const marker of written(MARKERS)) refuse(marker, 'sidecar-flag');
  }
  if (proposals.includes('dependency-graph')) checkDependencies(containers);
  else for (const edge of written(GRAPH_FIELDS.map((key) => [key]))) refuse(edge, 'dependency-graph');
}

function refuse(field: Field, proposal: Proposal): void {
  field.error(
    'Forbidden: this field was never part of Kubernetes. For a native sidecar, put the container in initContainers ' +
      `with restartPolicy: Always. To play the design anyway, add proposals: [${proposal}] to the Scenario document.`,
    { code: 'proposal-required' },
  );
}

function admitSidecarFlags(containers: PlacedContainer[], field: Field): void {
  for (const { container, list, field: at } of containers) {
    const marker = MARKERS.find((keys) => [true, 'Sidecar'].includes(valueAt(container, keys) as string));
    if (marker && list === 'initContainers') at.at(...marker).forbidden('may not be set for init containers');
    at.at('lifecycle', 'type').oneOf(container.lifecycle?.type, ['Standard', 'Sidecar']);
    // `daemon` was another name for the same flag, so the engine needs to know only one.
    if (valueAt(container, ['daemon'])) container.sidecar = true;
    Reflect.deleteProperty(container, 'daemon');
  }
  const mains = containers.filter(({ list }) => list === 'containers');
  if (mains.length > 0 && mains.every(({ container }) => isMarked(container))) {
    field.at('containers').required('must have at least one container that is not a sidecar');
  }
}

function isMarked({ sidecar, lifecycle }: Container): boolean {
  return sidecar === true || lifecycle?.type === 'Sidecar';
}
