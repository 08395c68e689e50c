import { writeDuration } from '../../scenario/duration.ts';
import { setSetting } from '../../scenario/edits/settings.ts';
import { allContainers, kindOf } from '../../scenario/model/containers.ts';
import type { Container } from '../../scenario/model/pod.ts';
import { parseQuantity, writeQuantity } from '../../scenario/quantity.ts';
import { conditionOf, containerStatusOf } from '../../trace/status.ts';
import type { ShownRun } from './api-objects.ts';
import type { PostMortem } from './post-mortem.ts';

/** One setting of the Scenario that a live pod's status suggests. */
export interface Suggestion {
  keys: string[];
  value: unknown;
  /** What in the status it rests on. */
  evidence: string;
}

const seconds = (length: number): string => writeDuration(Math.max(length, 0.5) * 1000);

/** The behaviours that would make the simulated pod do what the real one did. */
export function suggestionsFrom(incident: PostMortem): Suggestion[] {
  return allContainers(incident.spec).flatMap((container) => suggestFor(incident, container));
}

export function applySuggestions(text: string, suggestions: Suggestion[]): string {
  return suggestions.reduce((edited, { keys, value }) => setSetting(edited, keys, value), text);
}

function suggestFor(incident: PostMortem, container: Container): Suggestion[] {
  const { name, image } = container;
  const status = containerStatusOf(incident.status, name);
  const waiting = status?.state.waiting?.reason ?? '';
  if (waiting === 'ErrImagePull' || waiting === 'ImagePullBackOff')
    return [{ keys: ['images', image, 'pull'], value: 'fail', evidence: `${name} waits with ${waiting}.` }];

  const runs = incident.pod.runs.filter((run) => run.container === name);
  const ended = runs.findLast(({ finishedAt }) => finishedAt !== null);
  const startup = startupOf(incident, container, runs.at(-1));
  const ending = ended && endingOf(incident, container, ended);
  if (!ending || !status) return startup;
  // A container that has since become ready, or finished well, failed only its earlier runs.
  const hasRecovered = status.ready && ended !== runs.at(-1) && status.restartCount <= 3;
  const { behaviour, evidence } = ending;
  if (hasRecovered)
    return [
      ...startup,
      { keys: ['containers', name, 'attempts'], value: [{ times: status.restartCount, ...behaviour }], evidence },
    ];
  const lasting = Object.entries(behaviour).map(([key, value]) => ({
    keys: ['containers', name, key],
    value,
    evidence,
  }));
  return [...('startup' in behaviour ? [] : startup), ...lasting];
}

function endingOf(
  { pod }: PostMortem,
  { name, resources }: Container,
  run: ShownRun,
): { behaviour: Record<string, unknown>; evidence: string } | null {
  const length = (run.finishedAt ?? 0) - run.startedAt;
  const lasted = `${name} ran for ${seconds(length)}`;
  const limit = resources?.limits?.memory;
  if (run.reason === 'OOMKilled' && limit) {
    const half = writeQuantity('memory', parseQuantity(limit) / 2);
    return {
      behaviour: { memory: { base: half, leak: { by: half, every: seconds(Math.max(length, 1)) } } },
      evidence: `${lasted} and passed its memory limit of ${limit}.`,
    };
  }
  const kill = pod.events.findLast(({ reason, container }) => reason === 'Killing' && container === name);
  const probe = /failed (liveness|startup) probe/.exec(kill?.message ?? '')?.[1];
  if (probe)
    return {
      behaviour: { startup: seconds(2 * length) },
      evidence: `${lasted} and was stopped for its ${probe} probe. Twice that is a guess at its start-up.`,
    };
  if (run.signalledAt !== null) {
    const shutdown = (run.finishedAt ?? 0) - run.signalledAt;
    return {
      behaviour: { shutdown: seconds(run.exitCode === 137 ? 2 * shutdown : shutdown) },
      evidence: `${name} ended with ${run.exitCode}, ${seconds(shutdown)} after the kubelet began to stop it.`,
    };
  }
  if (run.reason === 'StartError' || run.reason === 'Unknown') return null;
  return {
    behaviour: { runsFor: seconds(length), exitCode: run.exitCode },
    evidence: `${lasted} and exited with ${run.exitCode}.`,
  };
}

/** Only the container that became ready last dates the pod's readiness, so this is an upper bound. */
function startupOf(
  { spec, status }: PostMortem,
  { name, readinessProbe, startupProbe }: Container,
  run: ShownRun | undefined,
): Suggestion[] {
  const ready = conditionOf(status, 'ContainersReady');
  const probe = startupProbe ?? readinessProbe;
  if (!run || !probe || ready?.status !== 'True' || kindOf(spec, name) !== 'app') return [];
  const took = ready.lastTransitionTime - run.startedAt;
  if (took <= (probe.initialDelaySeconds ?? 0) + 1) return [];
  return [
    {
      keys: ['containers', name, 'startup'],
      value: seconds(took - 1),
      evidence: `The pod was ready ${seconds(took)} after ${name} started.`,
    },
  ];
}
