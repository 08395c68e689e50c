import type { Volume } from '../../../scenario/model/pod.ts';
import type { Manifest } from '../../../scenario/model/scenario.ts';
import { valueAt } from '../../../scenario/plain.ts';
import type { EntryId } from '../../../trace/entry.ts';
import { LOST_EXIT_CODE } from '../contract.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { ContainerRun } from './container-run.ts';
import type { ContainerPlan } from './plan.ts';
import { FUSE_MOUNTER } from './profiles/profile.ts';

const DRIVER = 'gcsfuse.csi.storage.gke.io';
/** The sidecar sleeps this long before it serves each volume. */
const FUSE_MOUNT_MS = 1500;

/** The pod's GCS FUSE volumes, and the sidecar that serves them. */
export interface Fuse {
  volumes: string[];
  sidecar: string | undefined;
}

function isBucket(manifests: readonly Manifest[], { csi, persistentVolumeClaim }: Volume): boolean {
  if (!persistentVolumeClaim) return csi?.driver === DRIVER;
  const { claimName } = persistentVolumeClaim;
  const claim = manifests.find(({ kind, metadata }) => kind === 'PersistentVolumeClaim' && metadata.name === claimName);
  return manifests.some(
    ({ kind, metadata, spec }) =>
      kind === 'PersistentVolume' &&
      valueAt(spec, ['csi', 'driver']) === DRIVER &&
      (valueAt(spec, ['claimRef', 'name']) === claimName || valueAt(claim?.spec, ['volumeName']) === metadata.name),
  );
}

export function findFuse({ context, pod }: Kernel, plans: readonly ContainerPlan[]): Fuse {
  const volumes = (pod.spec.volumes ?? [])
    .filter((volume) => isBucket(context.scenario.manifests, volume))
    .map(({ name }) => name);
  const sidecar = plans.find(({ mains }) => mains.some(({ name }) => name === FUSE_MOUNTER));
  if (volumes.length > 0 && !sidecar) {
    context.warn(
      pod.specPath('volumes'),
      `The volume ${volumes[0]} needs the GCS FUSE sidecar, which the annotation gke-gcsfuse/volumes: "true" injects. Without it a real pod never starts; Podscope plays the volume as an ordinary one.`,
    );
  }
  if (sidecar?.profile)
    sidecar.profile = {
      ...sidecar.profile,
      sure: { ...sidecar.profile.sure, startup: FUSE_MOUNT_MS * volumes.length },
    };
  return { volumes: sidecar ? volumes : [], sidecar: sidecar?.container.name };
}

/** The driver hands each mount to the sidecar once. Until it is served every access blocks, and after that run it is dead. */
export class FuseMounts {
  /** The entry that tells of their end. */
  lostBy: EntryId | null = null;
  private first: ContainerRun | undefined = undefined;

  constructor(private readonly fuse: Fuse) {}

  has(volume: string): boolean {
    return this.fuse.volumes.includes(volume);
  }

  get hasSidecarStarted(): boolean {
    return this.first !== undefined;
  }

  get isPending(): boolean {
    return this.lostBy === null && (this.first?.program?.phase ?? 'start') === 'start';
  }

  /** After a reboot the driver mounts the volumes anew, for the sidecar's next run. */
  reset(): void {
    this.first = undefined;
    this.lostBy = null;
  }

  noticeStart(run: ContainerRun): void {
    if (this.first || run.name !== this.fuse.sidecar || this.fuse.volumes.length === 0) return;
    this.first = run;
    const { instance } = run;
    instance.exit.onSet(({ cause, exitCode }) => {
      if (exitCode === LOST_EXIT_CODE) return;
      const volumes = this.fuse.volumes.join(', ');
      const text = `The mount of ${volumes} is dead now that ${run.name} has ended. Restarting the sidecar does not repair it; only a new pod does.`;
      const isOrderly = run.program?.phase === 'stop';
      this.lostBy = isOrderly ? cause : instance.record('mount-lost', text, cause, { volumes });
      instance.kernel.change();
    });
  }
}
