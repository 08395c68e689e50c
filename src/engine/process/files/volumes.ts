import type { Volume, VolumeFiles } from '../../../scenario/model/pod.ts';
import { SmallMap } from '../../small-map.ts';
import type { Launch } from '../contract.ts';
import { type DataKind, dataOf, fieldOf, type PodInRun, resourceOf, type ResourceRef } from '../kernel/environment.ts';
import { type DirectoryNode, newDirectory, newFile, plant } from './nodes.ts';

interface DownwardFiles {
  items?: { path: string; mode?: number; fieldRef?: { fieldPath: string }; resourceFieldRef?: ResourceRef }[];
}

/** The kubelet mounts the volumes that it fills from the API read-only. */
export function isProjected(volume: Volume | undefined): boolean {
  return Boolean(volume?.configMap ?? volume?.secret ?? volume?.downwardAPI ?? volume?.projected);
}

/** A pod's volumes, each filled when it is first looked at. */
export class Volumes {
  private shm: DirectoryNode | undefined = undefined;
  private readonly roots = new SmallMap<string, DirectoryNode>();

  constructor(
    private readonly kernel: PodInRun & { readonly instances: { values(): Pick<Launch, 'container' | 'run'>[] } },
  ) {}

  /** /dev/shm belongs to the pod. */
  get sharedMemory(): DirectoryNode {
    return (this.shm ??= newDirectory(false, 0o1777));
  }

  specOf(name: string): Volume | undefined {
    return this.kernel.pod.spec.volumes?.find((volume) => volume.name === name);
  }

  rootOf(name: string): DirectoryNode {
    const root = this.roots.get(name) ?? this.fill(this.specOf(name));
    this.roots.set(name, root);
    return root;
  }

  loseMemory(): void {
    this.shm = undefined;
    for (const name of this.roots.keys()) if (this.specOf(name)?.emptyDir?.medium === 'Memory') this.roots.delete(name);
  }

  /** Whether a program that is only assumed has run with this volume to write to. */
  mayHoldUnknownFiles(name: string): boolean {
    if (isProjected(this.specOf(name))) return false;
    return this.kernel.instances
      .values()
      .some(
        ({ container, run }) =>
          run.process.basis === 'assumed' &&
          container.volumeMounts?.some((mount) => mount.name === name && !mount.readOnly),
      );
  }

  private fill(volume: Volume | undefined): DirectoryNode {
    const root = newDirectory(
      !volume || (!isProjected(volume) && Object.keys(volume).some((key) => key !== 'name' && key !== 'emptyDir')),
      0o777,
    );
    if (!volume) return root;
    const { defaultMode = 0o644 } = (volume.configMap ??
      volume.secret ??
      volume.projected ??
      volume.downwardAPI ??
      {}) as VolumeFiles;
    const add = (path: string, content: string, mode = defaultMode): void => {
      plant(root, path, () => newFile(content, mode | 0o040));
    };
    const addData = (kind: DataKind, name: string, items?: { key: string; path: string; mode?: number }[]): void => {
      const data = dataOf(this.kernel, kind, name);
      if (data === 'assumed') root.isOpaque = true;
      if (typeof data === 'string') return;
      if (!items?.length) for (const [key, content] of Object.entries(data)) add(key, content);
      for (const { key, path, mode } of items ?? []) if (Object.hasOwn(data, key)) add(path, data[key] ?? '', mode);
    };
    const addFields = ({ items = [] }: DownwardFiles): void => {
      for (const { path, mode, fieldRef, resourceFieldRef: ref } of items) {
        add(
          path,
          ref ? resourceOf(this.kernel, undefined, ref) : fieldOf(this.kernel, fieldRef?.fieldPath ?? ''),
          mode,
        );
      }
    };
    if (volume.secret) addData('secret', volume.secret.secretName, volume.secret.items);
    for (const source of volume.projected?.sources ?? [volume]) {
      if (source.configMap) addData('configmap', source.configMap.name, source.configMap.items);
      else if (source.secret && 'name' in source.secret) addData('secret', source.secret.name, source.secret.items);
      else if ('downwardAPI' in source && source.downwardAPI) addFields(source.downwardAPI);
      else if (volume.projected) root.isOpaque = true;
    }
    return root;
  }
}
