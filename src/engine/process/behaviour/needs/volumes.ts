import type { Container } from '../../../../scenario/model/pod.ts';
import { baseName } from '../../files/paths.ts';
import type { Plan } from '../plan.ts';
import { writtenFiles } from '../script/effects.ts';

type Mount = NonNullable<Container['volumeMounts']>[number];

function mountOf({ container }: Plan, volume: string): Mount | undefined {
  return container.volumeMounts?.find(({ name }) => name === volume);
}

function writersOf(plans: readonly Plan[], reader: Plan, volume: string): Plan[] {
  return plans.filter((plan) => plan !== reader && mountOf(plan, volume) && !mountOf(plan, volume)?.readOnly);
}

/** The files that a container's scripts, its profile or the user say it writes. */
export function outputsOf({ steps, execSteps, user, known }: Plan): string[] {
  const promised = [user.values, ...(user.values.attempts ?? []), known?.sure].flatMap(
    (values) => values?.creates ?? [],
  );
  return [...[...steps, ...execSteps].flatMap(writtenFiles), ...promised];
}

/** Containers mount a volume in different places, so files are matched by their last name. */
export function writesFile(plan: Plan, path: string): boolean {
  return outputsOf(plan).some((output) => baseName(output) === baseName(path));
}

/** The other container that writes a file of a shared volume: one that says so, else one whose program is not known. */
export function fileProvider(plans: readonly Plan[], reader: Plan, path: string): Plan | undefined {
  const mount = reader.container.volumeMounts?.findLast(({ mountPath }) =>
    `${path}/`.startsWith(mountPath.replace(/\/?$/, '/')),
  );
  const writers = mount ? writersOf(plans, reader, mount.name) : [];
  const named = writers.find((plan) => writesFile(plan, path));
  return named ?? (writesFile(reader, path) ? undefined : writers.find(({ mains }) => mains.length > 0));
}

/** The container that fills a shared volume. Unless `isSure` that there is one, it must come first or be the only writer. */
export function volumeProvider(
  plans: readonly Plan[],
  reader: Plan,
  volume: string,
  isSure: boolean,
): Plan | undefined {
  const writers = writersOf(plans, reader, volume);
  const earlier = writers.findLast((plan) => plan.role.isTask && plans.indexOf(plan) < plans.indexOf(reader));
  return earlier ?? (isSure || mountOf(reader, volume)?.readOnly ? writers[0] : undefined);
}
