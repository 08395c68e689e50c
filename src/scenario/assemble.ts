import { Field, show } from './api/field.ts';
import { checkPodCount, checkSettings, chooseFeatures } from './format/check-settings.ts';
import { isScenarioDocument, readSettings, SCENARIO_HEADER } from './format/read-settings.ts';
import { References, resolveReference } from './format/references.ts';
import type { Settings } from './format/settings.ts';
import { objectsOf, type SourceDocument, type SourceObject } from './input/documents.ts';
import { nearestEntry } from './input/nodes.ts';
import { isScalar } from './input/tree.ts';
import { LIMITS } from './limits.ts';
import { isSidecar } from './model/containers.ts';
import type { DrillName, ReadOptions } from './model/read-options.ts';
import { isWorkload, type Manifest, referenceTo, type Scenario } from './model/scenario.ts';
import type { Key, Problems } from './model/source.ts';
import { checkNodeCount, flagUnknownPlaces, listedNodes } from './nodes.ts';
import { isPlain, type Plain, valueAt } from './plain.ts';
import { readManifests } from './read-manifests.ts';
import { didYouMean } from './suggest.ts';
import type { Features } from './versions.ts';

/** What acts on a timetable of its own would only blur a drill, and make it slow. */
const LEFT_OUT = new Set(['CronJob', 'VerticalPodAutoscaler']);

/** The scenario with a drill in place of its own story. Its behaviours, nodes and traffic stay. */
export function withDrill<Whole extends Omit<Scenario, 'locate'>>(scenario: Whole, drill: DrillName): Whole {
  const settings = { ...scenario.settings, drill };
  delete settings.actions;
  delete settings.duration;
  delete settings.teardown;
  return {
    ...scenario,
    settings,
    actions: [],
    manifests: scenario.manifests.filter(({ kind }) => !LEFT_OUT.has(kind)),
  };
}

/** Notes where a valid manifest is exposed to a known bug of the chosen version's kubelet. */
function flagKubeletBugs(manifest: Manifest, features: Features, problems: Problems): void {
  if (!isWorkload(manifest) || features.has('sidecarProbesSurviveNever')) return;
  const { restartPolicy, initContainers = [] } = manifest.template.spec;
  if (restartPolicy !== 'Never') return;
  const list = new Field(manifest.path, problems).at(
    ...manifest.podSpecPath.slice(manifest.path.length),
    'initContainers',
  );
  initContainers.forEach((container, index) => {
    if (!isSidecar(container) || !container.startupProbe) return;
    list
      .at(index, 'startupProbe')
      .warn(
        `Kubernetes ${features.version} has a kubelet bug: in a pod with restartPolicy Never, this probe may stop for good ` +
          `if ${container.name} exits before it has passed, and then the containers after it never start. ` +
          'It is fixed in 1.35 and in patch releases of 1.33 and 1.34 (kubernetes/kubernetes#133072).',
      );
  });
}

/** Dotted paths, with `*` for every item of a list, and what a cluster does with each. */
type Gaps = Record<string, string>;

const POD_GAPS: Gaps = {
  'containers.*.env.*.valueFrom.fileKeyRef': 'fail to create the container when the key is missing',
  hostPID: "run the containers among the node's processes, where none is PID 1",
  resourceClaims: 'hold the pod back until its devices are allocated',
  schedulingGroup: 'hold the pod back until its whole group fits',
  workloadRef: 'hold the pod back until its whole group fits',
};
/** By kind, below the object's `spec`. */
const WORKLOAD_GAPS: Record<string, Gaps> = {
  Job: { managedBy: 'leave the Job to another controller' },
  CloneSet: {
    lifecycle: 'hold a pod back until a hook lets it go',
    'updateStrategy.priorityStrategy': 'update the pods in another order',
    'updateStrategy.scatterStrategy': 'update the pods in another order',
  },
};
const KIND_GAPS: Gaps = {
  HorizontalPodAutoscaler: 'change the replicas by load',
  LimitRange: 'give containers default requests and limits',
  ResourceQuota: 'refuse pods past the quota',
};

/**
 * Flags what bears on a pod's life and is not played, so that a run is never silently wrong. What cannot change this
 * run is left alone: no program here fills a disk, for example.
 */
function flagUnsimulated(manifest: Manifest, problems: Problems): void {
  const flag = (field: Field, name: Key | undefined, effect: string): void =>
    field.warn(`${name} is not simulated. A cluster may ${effect}.`, { code: 'not-simulated' });
  const root = new Field(manifest.path, problems);
  const effect = valueAt(KIND_GAPS, [manifest.kind]) as string | undefined;
  if (effect) flag(root.at('kind'), manifest.kind, effect);
  if (!isWorkload(manifest)) return;

  const { spec } = manifest.template;
  const field = root.at(...manifest.podSpecPath.slice(manifest.path.length));
  const flagAll = (value: unknown, at: Field, gaps: Gaps): void => {
    for (const path of Object.keys(gaps)) {
      for (const keys of expand(value, path.split('.'))) flag(at.at(...keys), keys.at(-1), gaps[path] as string);
    }
  };
  flagAll(spec, field, POD_GAPS);
  flagAll(manifest.spec, root.at('spec'), (valueAt(WORKLOAD_GAPS, [manifest.kind]) as Gaps | undefined) ?? {});
  if (spec.os?.name === 'windows') flag(field.at('os'), 'Windows', 'stop its containers without signals');
}

/** The places in `value` that a path reaches and that hold something. */
function expand(value: unknown, steps: string[], reached: Key[] = []): Key[][] {
  const step = steps[reached.length];
  if (!value) return [];
  if (step === undefined) return typeof value === 'object' && Object.keys(value).length === 0 ? [] : [reached];
  if (step === '*' && Array.isArray(value))
    return value.flatMap((item, index) => expand(item, steps, [...reached, index]));
  return isPlain(value) && Object.hasOwn(value, step) ? expand(value[step], steps, [...reached, step]) : [];
}

/** Puts the documents of a text together. It stops after the first stage with errors, since later ones would echo them. */
export function assemble(
  documents: SourceDocument[],
  options: ReadOptions,
  problems: Problems,
): Omit<Scenario, 'locate'> | undefined {
  const objects = objectsOf(documents);
  const excess = objects[LIMITS.documents];
  if (excess) {
    const message = `The text has more than the limit of ${LIMITS.documents.toLocaleString('en')} objects.`;
    new Field(excess.path, problems).error(message, { code: 'limit' });
    return undefined;
  }
  const [source, ...extra] = objects.filter(({ value }) => isScenarioDocument(value));
  for (const { path } of extra) new Field(path, problems).error('A text may hold only one Scenario document.');
  const field = new Field(source?.path ?? [0], problems);
  const written: Settings | undefined = source ? readSettingsAt(source, documents, field) : SCENARIO_HEADER;
  const features = written && chooseFeatures(written, options.kubernetes, field);
  if (!written || !features) return undefined;
  const settings = { ...written, kubernetes: features.version, seed: options.seed ?? written.seed ?? 1 };
  checkSettings(settings, features, field);

  const others = objects.filter(({ value }) => !isScenarioDocument(value));
  const all = readManifests(others, { features, proposals: settings.proposals ?? [] }, problems);
  checkNodeCount(settings, all, field, problems);
  if (problems.errors.length > 0) return undefined;
  startAtMinReplicas(all);
  if (!all.some(isWorkload)) {
    new Field(others[0]?.path ?? [0], problems).error(nothingToPlay(all), { code: 'no-workload' });
    return undefined;
  }
  const manifests = pick(all, options.workload ?? settings.workload, field.at('workload'));
  for (const manifest of manifests) {
    flagUnsimulated(manifest, problems);
    flagKubeletBugs(manifest, features, problems);
    if (isWorkload(manifest))
      checkPodCount(valueAt(manifest.spec, ['replicas']), new Field(manifest.path, problems).at('spec', 'replicas'));
  }
  const nodes = listedNodes(settings, all);
  if (nodes) flagUnknownPlaces(nodes, manifests, problems);
  const references = new References(
    settings,
    all,
    nodes?.map(({ name }) => name),
  );
  references.checkBehaviours(field);
  const scenario = {
    settings,
    settingsPath: source?.path ?? null,
    features,
    actions: references.planActions(manifests, field.at('actions')),
    manifests,
    unplayed: manifests === all ? [] : all.filter(isWorkload).filter((workload) => !manifests.includes(workload)),
    workloadNames: all.filter(isWorkload).map(referenceTo),
  };
  const drill = options.drill ?? settings.drill;
  return drill ? withDrill(scenario, drill) : scenario;
}

function readSettingsAt(
  { value, path: [index, ...base] }: SourceObject,
  documents: SourceDocument[],
  field: Field,
): Settings | undefined {
  return readSettings(value as Plain, field, (keys) => {
    const node = nearestEntry(documents[index] as SourceDocument, [...base, ...keys]).value;
    return isScalar(node) ? node.source : undefined;
  });
}

/** A HorizontalPodAutoscaler brings its target within its bounds whatever the load. It leaves one with no replicas alone. */
function startAtMinReplicas(manifests: Manifest[]): void {
  for (const { metadata, spec } of manifests.filter(({ kind }) => kind === 'HorizontalPodAutoscaler')) {
    const target = manifests.find(
      (other) =>
        other.kind === valueAt(spec, ['scaleTargetRef', 'kind']) &&
        other.metadata.name === valueAt(spec, ['scaleTargetRef', 'name']) &&
        other.metadata.namespace === metadata.namespace,
    );
    const bound = (key: string): number => {
      const value = valueAt(spec, [key]);
      return Number.isInteger(value) ? Number(value) : 0;
    };
    if (!target || !isWorkload(target) || !isPlain(target.spec)) continue;
    const { replicas = 1 } = target.spec;
    if (typeof replicas === 'number' && replicas > 0)
      target.spec.replicas = Math.max(Math.min(replicas, bound('maxReplicas') || Infinity), bound('minReplicas'), 1);
  }
}

function pick(manifests: Manifest[], wanted: string | undefined, field: Field): Manifest[] {
  if (!wanted) return manifests;
  const reference = resolveReference(wanted, manifests);
  const names = manifests.filter(isWorkload).map(referenceTo);
  if (names.includes(reference))
    return manifests.filter((manifest) => !isWorkload(manifest) || referenceTo(manifest) === reference);
  field.error(`Not found: ${show(wanted)}.${didYouMean(reference, names)}`);
  return manifests;
}

function nothingToPlay(manifests: Manifest[]): string {
  const kinds = [...new Set(manifests.map(({ kind }) => kind))].slice(0, 8).join(', ');
  return `Nothing here makes pods${kinds && ` (found: ${kinds})`}. Add a Pod, a Deployment, a Job or another workload.`;
}
