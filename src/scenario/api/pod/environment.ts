import type { Container, EnvVar } from '../../model/pod.ts';
import type { Field } from '../field.ts';

const FIELD_PATHS = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
const SELECTABLE_ELSEWHERE =
  /^(?:metadata\.(?:labels|annotations)|spec\.(?:restartPolicy|schedulerName)|status\.phase)$/;

/** Mirrors ValidateEnv and ValidateEnvFrom. */
export function checkEnvironment({ env = [], envFrom = [] }: Container, field: Field): void {
  env.forEach((variable, index) => {
    if (!variable.name) field.at('env', index, 'name').required();
    checkValueFrom(variable, field.at('env', index, 'valueFrom'));
  });
  envFrom.forEach((source, index) => {
    const kinds = (['configMapRef', 'secretRef'] as const).filter((kind) => source[kind]);
    for (const kind of kinds) if (!source[kind]?.name) field.at('envFrom', index, kind, 'name').required();
    const at = field.at('envFrom').pointingAt(index);
    if (kinds.length === 0) at.invalid('', 'must specify one of: `configMapRef` or `secretRef`');
    if (kinds.length > 1) at.invalid('', 'may not have more than one field specified at a time');
  });
}

function checkValueFrom({ value, valueFrom }: EnvVar, field: Field): void {
  if (!valueFrom) return;
  if (valueFrom.fieldRef) checkFieldPath(valueFrom.fieldRef.fieldPath, field.at('fieldRef', 'fieldPath'));
  for (const kind of ['configMapKeyRef', 'secretKeyRef'] as const) {
    if (valueFrom[kind]?.key === '') field.at(kind, 'key').required();
  }
  const sources = Object.keys(valueFrom).length;
  if (sources === 0) {
    field.invalid('', 'must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`');
  } else if (value) field.invalid('', 'may not be specified when `value` is not empty');
  else if (sources > 1) field.invalid('', 'may not have more than one field specified at a time');
}

function checkFieldPath(path: string, field: Field): void {
  if (!path) field.required();
  else if (SELECTABLE_ELSEWHERE.test(path)) field.oneOf(path, FIELD_PATHS);
  else if (!FIELD_PATHS.includes(path) && !/^metadata\.(?:labels|annotations)\['.+'\]$|^spec\.host$/.test(path)) {
    field.invalid(path, `error converting fieldPath: field label not supported: ${path}`);
  }
}
