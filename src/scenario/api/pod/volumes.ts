import type { Container, PodSpec, Volume } from '../../model/pod.ts';
import type { Field } from '../field.ts';
import { checkName } from '../names.ts';

/** Returns the names of the valid volumes: the API server does not find a mount's volume if that has a fault. */
export function checkVolumes({ volumes = [] }: PodSpec, field: Field): Set<string> {
  const names = new Set<string>();
  volumes.forEach((volume, index) => {
    const at = field.at(index);
    const before = at.errorCount;
    checkSource(volume, at);
    if (volume.name) checkName(volume.name, 'label', at.at('name'));
    else at.at('name').required();
    if (names.has(volume.name)) at.at('name').duplicate(volume.name);
    if (at.errorCount === before) names.add(volume.name);
  });
  return names;
}

function checkSource(volume: Volume, field: Field): void {
  const sources = Object.keys(volume).filter((key) => key !== 'name');
  const [source, ...extra] = volume.emptyDir ? ['emptyDir', ...sources.filter((key) => key !== 'emptyDir')] : sources;
  for (const key of extra) field.at(key).forbidden('may not specify more than 1 volume type');
  if (source === 'persistentVolumeClaim' && !volume[source]?.claimName) field.at(source, 'claimName').required();
  if (source === 'csi' && !volume.csi?.driver) field.at(source, 'driver').required();
  if (source === 'configMap' && !volume.configMap?.name) field.at(source, 'name').required();
  if (source === 'secret' && !volume.secret?.secretName) field.at(source, 'secretName').required();
  if (source !== 'configMap' && source !== 'secret') return;
  const { defaultMode = 0, items = [] } = volume[source] ?? {};
  if (defaultMode < 0 || defaultMode > 0o777) {
    field.at(source, 'defaultMode').invalid(defaultMode, 'must be a number between 0 and 0777 (octal), both inclusive');
  }
  items.forEach((item, index) => {
    for (const key of ['key', 'path'] as const) if (!item[key]) field.at(source, 'items', index, key).required();
    checkRelative(item.path, field.at(source, 'items', index, 'path'));
  });
}

export function checkMounts({ volumeMounts = [] }: Container, volumes: ReadonlySet<string>, field: Field): void {
  const paths = new Set<string>();
  volumeMounts.forEach(({ name, mountPath, subPath = '', subPathExpr }, index) => {
    const at = field.at(index);
    if (!name) at.at('name').required();
    if (!volumes.has(name)) at.at('name').notFound(name);
    if (!mountPath) at.at('mountPath').required();
    if (paths.has(mountPath)) at.at('mountPath').invalid(mountPath, 'must be unique');
    paths.add(mountPath);
    if (subPath && subPathExpr)
      at.at('subPathExpr').invalid(subPathExpr, 'subPathExpr and subPath are mutually exclusive');
    checkRelative(subPath, at.at('subPath').named(field.at('subPath').name));
  });
}

function checkRelative(path: string, field: Field): void {
  if (path.startsWith('/')) field.invalid(path, 'must be a relative path');
  if (path.split('/').includes('..')) field.invalid(path, "must not contain '..'");
}
