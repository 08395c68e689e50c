import type { Settings } from '../../scenario/format/settings.ts';
import { allContainers } from '../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../scenario/model/pod.ts';
import { isWorkload, type Manifest, referenceTo, type Scenario } from '../../scenario/model/scenario.ts';
import { matchesSelector } from '../../scenario/model/selector.ts';
import type { ServiceSpec } from '../../scenario/model/service-directory.ts';
import { isPlain } from '../../scenario/plain.ts';
import type { Trace } from '../../trace/trace.ts';
import { IGNORE_PREFIX } from '../findings/ignored.ts';

/** A change that avoids a lesson's problem instead of repairing it. */
export interface Tampering {
  /** The entry of `unlock` that would allow it. */
  lock: string;
  message: string;
}

const SETTING_NAMES: Partial<Record<keyof Settings, string>> = {
  expect: 'the goals',
  actions: 'what happens to the pods',
  containers: 'how the programs behave',
  images: 'how the images behave',
  kubernetes: 'the Kubernetes version',
  duration: 'how long the run lasts',
};

/** What the learner's text changes of the lesson's premises. Layout, comments and the order of keys do not count. */
export function tamperingInText(start: Scenario, attempt: Scenario): Tampering[] {
  const successors = new Map(start.manifests.map((manifest) => [manifest, successorOf(manifest, attempt)]));
  const kept = new Set(successors.values());
  const added = attempt.manifests.filter((manifest) => makesContainers(manifest) && !kept.has(manifest));
  return [
    ...changedSettings(start.settings, attempt.settings),
    ...[...successors].flatMap(([before, after]) => changedObject(before, after)),
    ...[...successors].flatMap(([before, after]) =>
      after && isServing(before, start) && !isServing(after, attempt)
        ? [{ lock: 'traffic', message: `${referenceTo(after)} no longer selects any pods, so they get no requests.` }]
        : [],
    ),
    ...added.map((manifest) => ({
      lock: 'workloads',
      message: `You added ${referenceTo(manifest)}. The repair belongs in the workloads that the lesson has.`,
    })),
  ];
}

/** Fields that a lesson locks by name, such as `replicas`. Each keeps its value wherever in its object it stands. */
export function tamperingInFields(start: Scenario, attempt: Scenario, fields: readonly string[]): Tampering[] {
  return start.manifests.flatMap((before) => {
    const after = successorOf(before, attempt);
    const isChanged = (field: string): boolean => {
      const kept = valuesOf(field, after);
      return valuesOf(field, before).some((value) => !kept.some((other) => same(value, other)));
    };
    return (after ? fields.filter(isChanged) : []).map((field) => ({
      lock: field,
      message: `You changed or removed \`${field}\` in ${referenceTo(before)}.`,
    }));
  });
}

function valuesOf(field: string, within: unknown): unknown[] {
  if (typeof within !== 'object' || within === null) return [];
  return Object.entries(within).flatMap(([key, value]) => (key === field ? [value] : valuesOf(field, value)));
}

/** What only a run shows: an injected container that is gone, or a failure that hits a stand-in. */
export function tamperingInRun(start: Trace, attempt: Trace, written: Scenario): Tampering[] {
  const present = containerNames(attempt);
  const found = [...containerNames(start)]
    .filter((name) => !present.has(name))
    .map((name) => ({ lock: `container/${name}`, message: `No pod has the container ${name} any more.` }));
  const own = new Set(written.manifests.flatMap(containersOf).map(({ name }) => name));
  for (const { index, container, do: verb } of start.actions) {
    const hit = attempt.actions.find((action) => action.index === index)?.container;
    if (container && own.has(container) && hit && hit !== container)
      found.push({ lock: 'actions', message: `The ${verb} action now hits ${hit} instead of ${container}.` });
  }
  return found;
}

function changedSettings(start: Settings, attempt: Settings): Tampering[] {
  const keys = Object.keys({ ...start, ...attempt }) as (keyof Settings)[];
  return keys
    .filter((key) => key !== 'title' && key !== 'description' && !same(start[key], attempt[key]))
    .map((key) => {
      const verb = attempt[key] === undefined ? 'removed' : start[key] === undefined ? 'added' : 'changed';
      const meaning = SETTING_NAMES[key] ? `, which sets ${SETTING_NAMES[key]}` : '';
      return { lock: key, message: `You ${verb} \`${key}\` in the Scenario${meaning}.` };
    });
}

/** The same object, or else a workload of the same name and another kind. */
function successorOf(manifest: Manifest, { manifests }: Scenario): Manifest | undefined {
  const namesakes = manifests.filter(({ metadata }) => metadata.name === manifest.metadata.name);
  return namesakes.find(({ kind }) => kind === manifest.kind) ?? (manifest.template && namesakes.find(isWorkload));
}

function changedObject(before: Manifest, after: Manifest | undefined): Tampering[] {
  const reference = referenceTo(before);
  const lock = `object/${reference}`;
  if (!after) return [{ lock, message: `You removed or renamed ${reference}.` }];
  const found = containersOf(before).flatMap((container) => changedContainer(container, containersOf(after)));
  if (after.kind !== before.kind) found.push({ lock: 'kind', message: `You made ${reference} a ${after.kind}.` });
  if (!same(ignoresOf(before), ignoresOf(after)))
    found.push({ lock, message: `You silenced a finding about ${reference}, which does not mend it.` });
  if (!same(before.data, after.data)) found.push({ lock, message: `You changed the data of ${reference}.` });
  return found;
}

function ignoresOf({ metadata, template }: Manifest): string[] {
  const keys = Object.keys({ ...metadata.annotations, ...template?.metadata.annotations });
  return keys.filter((key) => key.startsWith(IGNORE_PREFIX)).sort();
}

function changedContainer({ name, image, command, args }: Container, containers: readonly Container[]): Tampering[] {
  const after = containers.find((container) => container.name === name);
  if (!after) return [{ lock: `container/${name}`, message: `You removed or renamed the container ${name}.` }];
  const found: Tampering[] = [];
  if (after.image !== image)
    found.push({ lock: `image/${name}`, message: `You changed the image of ${name}, which was ${image}.` });
  if (!same([command, args], [after.command, after.args]))
    found.push({ lock: `command/${name}`, message: `You changed the command or the arguments of ${name}.` });
  return found;
}

function isServing({ kind, spec }: Manifest, { manifests }: Scenario): boolean {
  const matchLabels = kind === 'Service' ? (spec as ServiceSpec).selector : undefined;
  return manifests.some(
    ({ template }) => template && matchesSelector(matchLabels && { matchLabels }, template.metadata.labels),
  );
}

function makesContainers(manifest: Manifest): boolean {
  return containersOf(manifest).length > 0;
}

function containersOf({ template, kind, spec }: Manifest): readonly Container[] {
  if (template) return allContainers(template.spec);
  return kind === 'SidecarSet' ? allContainers({ containers: [], ...(spec as object) } as unknown as PodSpec) : [];
}

function containerNames({ pods }: Trace): Set<string> {
  return new Set(
    pods.flatMap(({ spec }) => allContainers({ ...spec, ephemeralContainers: [] }).map(({ name }) => name)),
  );
}

function same(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    isPlain(value) ? Object.fromEntries(Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1))) : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}
