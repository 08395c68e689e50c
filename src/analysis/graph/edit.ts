import { getValue, insertItem, removeValue } from '../../scenario/edits/values.ts';
import { findContainer } from '../../scenario/model/containers.ts';
import { pathTo, type SourcePath } from '../../scenario/model/source.ts';
import type { TracePod } from '../../trace/pod.ts';
import type { GraphEdge } from './model.ts';

export const DEPENDENCIES = ['after', 'wants', 'requires', 'requisite'] as const;
export type Dependency = (typeof DEPENDENCIES)[number];

/** Makes `container` depend on `on`. A requirement alone orders nothing, so `after` comes with it. */
export function addDependency(text: string, pod: TracePod, container: string, field: Dependency, on: string): string {
  const ordered = findContainer(pod.spec, on)?.before?.includes(container);
  return [...new Set(ordered ? [field] : [field, 'after'])].reduce((edited, each) => {
    const path = listPath(pod, container, each);
    return namesAt(edited, path).includes(on) ? edited : insertItem(edited, path, on);
  }, text);
}

/** Removes a start edge, and with it whatever else links the two containers and has no edge of its own. */
export function removeDependency(text: string, pod: TracePod, { from, to, field }: GraphEdge): string {
  const drawn = pod.order.start.filter((edge) => edge.from === from && edge.to === to).map((edge) => edge.field);
  return [...DEPENDENCIES, 'before']
    .filter((each) => each === field || !drawn.includes(each))
    .reduce(
      (edited, each) =>
        each === 'before' ? removeName(edited, pod, from, each, to) : removeName(edited, pod, to, each, from),
      text,
    );
}

function removeName(text: string, pod: TracePod, container: string, field: string, name: string): string {
  if (!findContainer(pod.spec, container)?.[field as Dependency]?.includes(name)) return text;
  const path = listPath(pod, container, field);
  const names = namesAt(text, path);
  return removeValue(text, names.length === 1 ? path : pathTo(path, names.indexOf(name)));
}

function listPath(pod: TracePod, container: string, field: string): SourcePath {
  const path = pod.containers.find(({ name }) => name === container)?.path;
  if (!path) throw new Error(`${container} is injected, so it has no YAML to edit.`);
  return pathTo(path, field);
}

function namesAt(text: string, path: SourcePath): unknown[] {
  const names = getValue(text, path);
  return Array.isArray(names) ? names : [];
}
