import { allContainers } from '../../scenario/model/containers.ts';
import type { Volume } from '../../scenario/model/pod.ts';
import { anyOf, forever, sleep, type Task, type Wait } from '../clock/task.ts';
import type { Site } from './site.ts';
import { TAKES } from './timings.ts';

/** The delays between the volume manager's tries, until they settle at about two minutes. */
const RETRY_DELAYS = [500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 122_000];

/** What a volume cannot do without, as `kind/name`. */
function requirementsOf(volume: Volume): string[] {
  const sources = [
    { configMap: volume.configMap, secret: volume.secret && { ...volume.secret, name: volume.secret.secretName } },
    ...(volume.projected?.sources ?? []),
  ];
  const files = sources.flatMap(({ configMap, secret }) => [
    ...(configMap && !configMap.optional ? [`configmap/${configMap.name}`] : []),
    ...(secret && !secret.optional ? [`secret/${secret.name}`] : []),
  ]);
  return volume.persistentVolumeClaim ? [`persistentvolumeclaim/${volume.persistentVolumeClaim.claimName}`] : files;
}

/** Returns true once the volumes are mounted, or false when `interrupted` ends a wait for one that is missing. */
export function* mountVolumes(
  { context, pod, events, lanes }: Site,
  interrupted: Wait,
  isInterrupted: () => boolean,
): Task<boolean> {
  const containers = allContainers(pod.spec);
  const absent = (context.scenario.settings.missing ?? []).map((reference) => reference.toLowerCase());
  const isMounted = ({ name }: Volume): boolean =>
    containers.some(({ volumeMounts }) => volumeMounts?.some((mount) => mount.name === name));
  const volumes = (pod.spec.volumes ?? []).filter(isMounted);
  if (volumes.length > 0) yield sleep(TAKES.mountVolumes);

  for (const volume of volumes) {
    const [kind, name] =
      requirementsOf(volume)
        .find((reference) => absent.includes(reference))
        ?.split('/') ?? [];
    if (!kind) continue;
    const text = `Volume ${volume.name} cannot be mounted: ${kind} ${name} does not exist. No container starts without it.`;
    const entry = pod.record({
      rule: 'volume-missing',
      text,
      cause: pod.trace.createdEntry,
      path: pod.specPath('volumes', pod.spec.volumes?.indexOf(volume) ?? 0),
    });
    for (const container of containers) lanes.set(container.name, 'blocked', `waits for volume ${volume.name}`, entry);
    for (let tries = 0; !isInterrupted(); tries++) {
      events.warning(
        'FailedMount',
        null,
        `MountVolume.SetUp failed for volume "${volume.name}" : ${kind} "${name}" not found`,
        entry,
      );
      const delay = RETRY_DELAYS[tries];
      yield anyOf(interrupted, delay === undefined ? forever : sleep(delay));
    }
    return false;
  }
  return true;
}
