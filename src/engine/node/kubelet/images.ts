import { formatDuration } from '../../../scenario/duration.ts';
import { imageKeys, imageNameFault, isImagePlaceholder } from '../../../scenario/image-name.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import { pathTo } from '../../../scenario/model/source.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Pod } from '../../api/pod.ts';
import { LATENCY } from '../../clock/latencies.ts';
import { sleepUntil, type Task } from '../../clock/task.ts';
import type { Happening } from '../../recorder.ts';
import type { Faults } from '../faults.ts';
import { goDuration, imagePullBackOff } from './back-off.ts';
import type { StartOutcome } from './plan.ts';

const nameFaults = new WeakMap<Container, string | null>();

/** Worked out once for all the pods that share a spec. */
function nameFaultOf(container: Container): string | null {
  const { image } = container;
  let fault = nameFaults.get(container);
  if (fault === undefined)
    nameFaults.set(container, (fault = isImagePlaceholder(image) ? null : imageNameFault(image)));
  return fault;
}

/** What the Scenario and its actions say of an image. */
interface Source {
  /** The entry of `images` that `pull` is from. */
  key: string | undefined;
  pull: number | 'fail' | undefined;
  failing: ReturnType<Faults['find']>;
  slow: ReturnType<Faults['find']>;
  isPresent: boolean;
}

/** Pulls a node's images, one at a time. Mirrors images/image_manager.go. */
export class ImageManager {
  private pullsEndAt = 0;
  private readonly backOff = imagePullBackOff();

  constructor(
    private readonly disk: { images: Set<string> | undefined },
    private readonly faults: Faults,
  ) {}

  /** Gets the image onto the node. Mirrors `EnsureImageExists`. */
  ensure(pod: Pod, container: Container, cause: EntryId): StartOutcome | Task<StartOutcome> {
    const { name, image, imagePullPolicy } = container;
    const { settings, features } = pod.context.scenario;
    const key =
      settings.images && imageKeys(image).findLast((written) => settings.images?.[written]?.pull !== undefined);
    const pull = key === undefined ? undefined : settings.images?.[key]?.pull;
    const failing = this.faults.find('failPull', pod, name);
    const slow = this.faults.find('slowPull', pod, name);
    const isPresent = !failing && !slow && (pull === undefined || this.disk.images?.has(image) === true);
    if (!isPresent || imagePullPolicy === 'Always' || nameFaultOf(container))
      return this.pull(pod, container, cause, { key, pull, failing, slow, isPresent });
    const access = features.has('eventsOmitContainerName') ? ' and can be accessed by the pod' : '';
    pod.recorder.event(
      'Normal',
      'Pulled',
      name,
      `Container image "${image}" already present on machine${access}`,
      cause,
    );
    return { entry: cause };
  }

  private *pull(pod: Pod, container: Container, cause: EntryId, source: Source): Task<StartOutcome> {
    const { backOff } = this;
    const { context } = pod;
    const { name, image, imagePullPolicy } = container;
    const { settingsPath } = context.scenario;
    const { key, pull, failing, slow, isPresent } = source;
    const nameFault = nameFaultOf(container);
    if (nameFault) {
      const message = `Failed to apply default image tag "${image}": couldn't parse image name "${image}": ${nameFault}`;
      return refuse(pod, name, 'InvalidImageName', message, {
        text: `${name} cannot start: ${image} is not a name that an image can have (${nameFault}).`,
        cause,
        path: pod.pathOf(name, 'image'),
      });
    }
    const path = key !== undefined && settingsPath ? pathTo(settingsPath, 'images', key) : pod.pathOf(name, 'image');
    if (imagePullPolicy === 'Never') {
      const message = `Container image "${image}" is not present with pull policy of Never`;
      const text = `${name} cannot start: its image is not on the node, and imagePullPolicy is Never.`;
      return refuse(pod, name, 'ErrImageNeverPull', message, { text, cause, path });
    }
    const { clock } = context;
    const pullKey = `${pod.uid}_${image}`;
    if (clock.now < backOff.updatedAt(pullKey) + backOff.delay(pullKey, clock.now)) {
      const entry = pod.recorder.activityOf(name)?.entry ?? cause;
      const message = `Back-off pulling image "${image}"`;
      pod.recorder.event('Normal', 'BackOff', name, message, entry);
      return { entry, failure: { reason: 'ImagePullBackOff', message } };
    }

    const why = isPresent ? ', though it is on the node, because imagePullPolicy is Always' : '';
    const pulling = pod.record({
      rule: 'image-pull',
      text: `The kubelet pulls ${image} for ${name}${why}.`,
      cause: slow?.cause ?? cause,
      container: name,
      path,
    });
    pod.recorder.event('Normal', 'Pulling', name, `Pulling image "${image}"`, pulling);
    pod.recorder.activity(name, 'pulling', 'pulling', pulling);
    const queuedAt = clock.now;
    const took =
      (typeof pull === 'number' && !this.disk.images?.has(image) ? pull : LATENCY.checkImage) + (slow?.by ?? 0);
    this.pullsEndAt = Math.max(this.pullsEndAt, queuedAt) + took;
    yield sleepUntil(this.pullsEndAt);

    if (pull === 'fail' || failing) {
      const delay = formatDuration(backOff.next(pullKey, clock.now));
      const text = `The pull of ${image} fails. The kubelet tries again after ${delay} or more, whatever the restartPolicy.`;
      const entry = pod.record({
        rule: 'image-pull-failed',
        text,
        cause: failing?.cause ?? pulling,
        container: name,
        path,
      });
      const message = `failed to pull and unpack image "${image}": failed to resolve reference "${image}"`;
      pod.recorder.event('Warning', 'Failed', name, `Failed to pull image "${image}": ${message}`, entry);
      pod.recorder.activity(name, 'blocked', `pull back-off ${delay}`, entry);
      return { entry, failure: { reason: 'ErrImagePull', message } };
    }
    (this.disk.images ??= new Set()).add(image);
    pod.recorder.event(
      'Normal',
      'Pulled',
      name,
      `Successfully pulled image "${image}" in ${goDuration(took)} (${goDuration(clock.now - queuedAt)} including waiting)`,
      pulling,
    );
    return { entry: isPresent && !slow ? cause : pulling };
  }
}

/** A failure that comes before any pull, so that no back-off applies. */
// on demand: mistakes
function refuse(
  pod: Pod,
  container: string,
  reason: 'InvalidImageName' | 'ErrImageNeverPull',
  message: string,
  happening: Pick<Happening, 'text' | 'cause' | 'path'>,
): StartOutcome {
  const present = pod.recorder.activityOf(container);
  const entry =
    present?.label === reason ? present.entry : pod.record({ ...happening, rule: 'image-unusable', container });
  pod.recorder.event('Warning', reason === 'InvalidImageName' ? 'InspectFailed' : reason, container, message, entry);
  pod.recorder.activity(container, 'blocked', reason, entry);
  return { entry, failure: { reason, message } };
}
