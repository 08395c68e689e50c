import type { PodAffinityTerm, SpreadConstraint } from '../../../scenario/model/node.ts';
import type { Labels, PodSpec } from '../../../scenario/model/pod.ts';
import { matchesSelector, type SelectorRequirement } from '../../../scenario/model/selector.ts';
import type { Node } from '../../api/nodes.ts';
import type { ObjectStore } from '../../api/objects.ts';
import type { Pod, PodOwner } from '../../api/pod.ts';

/** How many pods of some kind each node has. */
export type Tally = Map<Node, number>;

/** The pods that an affinity term or a spread constraint means. */
export interface PodQuery {
  /** The same for queries that mean the same pods. */
  readonly key: string;
  matches(pod: Pod): boolean;
}

export interface AffinityRule {
  readonly query: PodQuery;
  readonly topologyKey: string;
  readonly isAnti: boolean;
  /** Null for a rule that is required. */
  readonly weight: number | null;
  /** The pods that have this rule. */
  readonly holders: Tally;
}

export interface SpreadRule {
  readonly constraint: SpreadConstraint;
  readonly query: PodQuery;
}

interface TopologyRules {
  readonly affinity: readonly AffinityRule[];
  readonly spread: readonly SpreadRule[];
}

const NO_RULES: TopologyRules = { affinity: [], spread: [] };

/**
 * Where the pods are, as counts that are kept up one pod at a time, so that placing a pod costs a look at each node and
 * not at each pod. Mirrors the scheduler's cache.
 */
export class SchedulerCache {
  /** The affinity rules of all pods, each once. */
  readonly affinityRules = new Map<string, AffinityRule>();
  private readonly placed = new Map<Pod, { node: Node; tallies: Tally[] }>();
  /** `live` leaves terminating pods out, as spreading does. */
  private readonly queries = new Map<string, { query: PodQuery; all: Tally; live: Tally }>();
  private readonly owners = new Map<PodOwner, Tally>();
  private readonly rules = new WeakMap<PodSpec, { labels: Labels; rules: TopologyRules }>();

  constructor(private readonly objects: ObjectStore) {}

  nodeOf(pod: Pod): Node | undefined {
    return this.placed.get(pod)?.node;
  }

  add(pod: Pod, node: Node): void {
    const tallies = pod.owner && !pod.deletion ? [this.siblingsOf(pod.owner)] : [];
    for (const { holders } of this.rulesOf(pod).affinity) tallies.push(holders);
    for (const { query, all, live } of this.queries.values()) {
      if (query.matches(pod)) tallies.push(...(pod.deletion ? [all] : [all, live]));
    }
    for (const tally of tallies) count(tally, node, 1);
    this.placed.set(pod, { node, tallies });
  }

  remove(pod: Pod): void {
    const placed = this.placed.get(pod);
    this.placed.delete(pod);
    if (placed) for (const tally of placed.tallies) count(tally, placed.node, -1);
  }

  /** The pods of one controller that are not terminating. */
  siblingsOf(owner: PodOwner): Tally {
    let tally = this.owners.get(owner);
    if (!tally) this.owners.set(owner, (tally = new Map()));
    return tally;
  }

  // on demand: nodes
  matching(query: PodQuery): { all: Tally; live: Tally } {
    let found = this.queries.get(query.key);
    if (found) return found;
    this.queries.set(query.key, (found = { query, all: new Map(), live: new Map() }));
    for (const [pod, { node, tallies }] of this.placed) {
      if (!query.matches(pod)) continue;
      for (const tally of pod.deletion ? [found.all] : [found.all, found.live]) {
        count(tally, node, 1);
        tallies.push(tally);
      }
    }
    return found;
  }

  rulesOf(pod: Pod): TopologyRules {
    const { spec, createdLabels: labels } = pod;
    if (!spec.affinity && !spec.topologySpreadConstraints) return NO_RULES;
    const known = this.rules.get(spec);
    if (known?.labels === labels) return known.rules;
    const affinity = [false, true].flatMap((isAnti) => {
      const terms = spec.affinity?.[isAnti ? 'podAntiAffinity' : 'podAffinity'];
      const required = terms?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
      const preferred = terms?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
      return [
        ...required.map((term) => this.affinityRule(pod, term, isAnti, null)),
        ...preferred.map(({ podAffinityTerm, weight }) => this.affinityRule(pod, podAffinityTerm, isAnti, weight)),
      ];
    });
    const spread = (spec.topologySpreadConstraints ?? []).map((one) => ({
      constraint: one,
      query: this.query(pod, one),
    }));
    const rules = { affinity, spread };
    this.rules.set(spec, { labels, rules });
    return rules;
  }

  // on demand: workloads
  private affinityRule(pod: Pod, term: PodAffinityTerm, isAnti: boolean, weight: number | null): AffinityRule {
    const query = this.query(pod, term);
    const key = `${query.key} ${term.topologyKey} ${isAnti} ${weight}`;
    const rule = this.affinityRules.get(key) ?? {
      query,
      topologyKey: term.topologyKey,
      isAnti,
      weight,
      holders: new Map(),
    };
    this.affinityRules.set(key, rule);
    return rule;
  }

  // on demand: workloads
  private query({ createdLabels, metadata }: Pod, term: PodAffinityTerm): PodQuery {
    const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [], namespaceSelector } = term;
    const likeOwn = (keys: string[], operator: 'In' | 'NotIn'): SelectorRequirement[] =>
      keys.flatMap((key) =>
        Object.hasOwn(createdLabels, key) ? { key, operator, values: [createdLabels[key] ?? ''] } : [],
      );
    const selector = labelSelector && {
      ...labelSelector,
      matchExpressions: [
        ...(labelSelector.matchExpressions ?? []),
        ...likeOwn(matchLabelKeys, 'In'),
        ...likeOwn(mismatchLabelKeys, 'NotIn'),
      ],
    };
    const namespaces = term.namespaces?.length || namespaceSelector ? (term.namespaces ?? []) : [metadata.namespace];
    const isSelected = (name: string): boolean =>
      namespaceSelector !== undefined &&
      matchesSelector(namespaceSelector, {
        ...this.objects.find(`namespace/${name}`)?.manifest.metadata.labels,
        'kubernetes.io/metadata.name': name,
      });
    return {
      key: JSON.stringify([selector, namespaces, namespaceSelector]),
      matches: ({ metadata: { namespace, labels } }) =>
        (namespaces.includes(namespace) || isSelected(namespace)) && matchesSelector(selector, labels),
    };
  }
}

function count(tally: Tally, node: Node, step: number): void {
  const total = (tally.get(node) ?? 0) + step;
  if (total > 0) tally.set(node, total);
  else tally.delete(node);
}

/** A tally by the values of a topology key. */
// on demand: nodes
export function byDomain(tally: Tally, key: string): Map<string, number> {
  const domains = new Map<string, number>();
  for (const [node, pods] of tally) {
    const domain = node.domain(key);
    if (domain !== undefined) domains.set(domain, (domains.get(domain) ?? 0) + pods);
  }
  return domains;
}
