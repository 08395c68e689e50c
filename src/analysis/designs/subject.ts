import { allContainers, findContainer } from '../../scenario/model/containers.ts';
import type { PodSpec } from '../../scenario/model/pod.ts';
import { valueAt } from '../../scenario/plain.ts';
import type { TracePod } from '../../trace/pod.ts';
import { injectionOf, isWebhook } from './candidates.ts';
import { PodText } from './pod-text.ts';

/** The pod whose designs are compared. */
export interface Subject {
  /** It holds every helper, even those that a webhook adds. */
  text: string;
  /** A pod of the original text. */
  pod: TracePod;
  helpers: string[];
  /** The other entries of `containers`, in their order. */
  apps: string[];
}

export function subjectOf(text: string, pod: TracePod, helpers: string[]): Subject {
  const written = new PodText(text, pod.specPath);
  if (helpers.some((name) => injectionOf(pod, name))) writeOutInjections(written, pod);
  const apps = written.names('containers').filter((name) => !helpers.includes(name));
  return { text: written.text, pod, helpers, apps };
}

/** The pod's spec before anything was injected. */
export function specAsWritten({ injections, spec }: TracePod): PodSpec {
  return injections[0]?.before ?? spec;
}

/** Webhooks leave a pod alone that has their sidecar already, so what they would do can be written down and changed. */
function writeOutInjections(written: PodText, pod: TracePod): void {
  const { injections } = pod;
  const before = specAsWritten(pod);
  const after = injections[injections.findLastIndex(isWebhook) + 1]?.before ?? pod.spec;
  for (const list of ['initContainers', 'containers'] as const) {
    (after[list] ?? []).forEach((container, index) => {
      if (!findContainer(before, container.name)) written.insert(container, list, index);
    });
  }
  for (const own of allContainers(before)) {
    for (const [key, value] of Object.entries(findContainer(after, own.name) ?? {})) {
      if (JSON.stringify(value) !== JSON.stringify(valueAt(own, [key]))) written.set(own.name, [key], value);
    }
  }
  if (after.volumes?.length !== before.volumes?.length) written.setInSpec('volumes', after.volumes);
}

/** How long a container is assumed to run; undefined where its script, its image or the scenario says. */
export function assumedRun({ containers }: TracePod, name: string): string | undefined {
  const { facts = [] } = containers.find((container) => container.name === name) ?? {};
  return facts.find(({ key, basis }) => key === 'runsFor' && basis === 'assumed')?.value;
}
