/** The nodes that a text gives, and what it says of nodes that it does not give. */
import { Field, show } from './api/field.ts';
import { topologyRules } from './api/pod/scheduling.ts';
import type { Settings } from './format/settings.ts';
import { LIMITS } from './limits.ts';
import { type NodeDescription, type NodeFields, type NodeSpec, ZONE_LABEL } from './model/node.ts';
import type { Labels } from './model/pod.ts';
import { isWorkload, type Manifest } from './model/scenario.ts';
import type { Problems } from './model/source.ts';
import { parseQuantity } from './quantity.ts';
import { didYouMean } from './suggest.ts';

export const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

/** A node of the scenario's size. The `serial`th takes its turn among the zones. */
export function standardNode({ nodes = {} }: Settings, serial: number, name = `node-${serial}`): NodeDescription {
  const { count, cpu, memory, zones = count === undefined ? undefined : 1 } = nodes;
  const labels: Labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    'beta.kubernetes.io/os': 'linux',
    'beta.kubernetes.io/arch': 'amd64',
  };
  if (typeof zones === 'number') labels[ZONE_LABEL] = `zone-${((serial - 1) % zones) + 1}`;
  else if (zones) labels[ZONE_LABEL] = zones[(serial - 1) % zones.length] ?? '';
  const allocatable: Record<string, number> = {};
  if (cpu !== undefined) allocatable.cpu = cpu;
  if (memory !== undefined) allocatable.memory = memory;
  return { name, labels, taints: [], unschedulable: false, allocatable };
}

/** Those of `nodes.count` and of Node documents. Null when the text has neither, so that nodes appear as needed. */
export function listedNodes(settings: Settings, manifests: readonly Manifest[]): NodeDescription[] | null {
  const documents = manifests.filter(({ kind }) => kind === 'Node') as Manifest<NodeSpec>[];
  const count = settings.nodes?.count;
  if (count === undefined && documents.length === 0) return null;
  const nodes = new Map<string, NodeDescription>();
  for (let serial = 1; serial <= (count ?? 0); serial++) nodes.set(`node-${serial}`, standardNode(settings, serial));
  for (const { metadata, spec, fields } of documents) {
    const { status } = fields as NodeFields;
    const { name } = metadata;
    const { labels, allocatable } = nodes.get(name) ?? standardNode(settings, nodes.size + 1, name);
    for (const [resource, amount] of Object.entries({ ...status.capacity, ...status.allocatable }))
      allocatable[resource] = parseQuantity(amount);
    const { taints = [], unschedulable = false } = spec;
    nodes.set(name, { name, labels: { ...labels, ...metadata.labels }, taints, unschedulable, allocatable });
  }
  return [...nodes.values()];
}

export function checkNodeCount(
  settings: Settings,
  manifests: readonly Manifest[],
  field: Field,
  problems: Problems,
): void {
  const { count = 0 } = settings.nodes ?? {};
  const excess = manifests.filter(({ kind }) => kind === 'Node')[LIMITS.nodes - count];
  const at = count > LIMITS.nodes ? field.at('nodes', 'count') : excess && new Field(excess.path, problems);
  at?.error(`There are more than the limit of ${LIMITS.nodes.toLocaleString('en')} nodes.`, { code: 'limit' });
}

/** Warns of the nodes, topology keys and priority classes that pods name and the text does not have. */
// on demand: nodes
export function flagUnknownPlaces(nodes: NodeDescription[], manifests: readonly Manifest[], problems: Problems): void {
  const names = nodes.map(({ name }) => name);
  const keys = [...new Set(nodes.flatMap(({ labels }) => Object.keys(labels)))];
  const classes = manifests.filter(({ kind }) => kind === 'PriorityClass').map(({ metadata }) => metadata.name);
  for (const { path, podSpecPath, template } of manifests.filter(isWorkload)) {
    const { nodeName, priority, priorityClassName: className } = template.spec;
    const field = new Field(path, problems).at(...podSpecPath.slice(path.length));
    if (nodeName && !names.includes(nodeName))
      field
        .at('nodeName')
        .warn(`There is no node ${show(nodeName)}, so the pod never runs.${didYouMean(nodeName, names)}`);
    for (const [{ topologyKey: key }, at] of topologyRules(template.spec, field)) {
      if (!keys.includes(key)) at.at('topologyKey').warn(`No node has the label ${show(key)}.${didYouMean(key, keys)}`);
    }
    if (className && priority === undefined && !classes.includes(className) && !SYSTEM_PRIORITIES.has(className)) {
      field
        .at('priorityClassName')
        .warn(
          `There is no PriorityClass ${show(className)} in the text, so it counts as 0.${didYouMean(className, classes)}`,
        );
    }
  }
}
