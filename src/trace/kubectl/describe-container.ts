import { probeOf } from '../../scenario/model/containers.ts';
import type { Container, Probe, ResourceList } from '../../scenario/model/pod.ts';
import type { ContainerState, ContainerStatus } from '../status.ts';
import { alignColumns } from './table.ts';
import { describedTime } from './time.ts';

/** A label and its value, or a heading and the lines under it. What has no value is left out. */
export type Field = [label: string, value: string | number | undefined | string[]];

export function describeFields(fields: Field[]): string[] {
  const shown = fields.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value !== undefined));
  const aligned = alignColumns(
    shown.map(([label, value]) => [`${label}:`, Array.isArray(value) ? '' : `${value}`]),
    2,
  );
  return shown.flatMap(([, value], index) => [aligned[index] ?? '', ...(Array.isArray(value) ? indent(value) : [])]);
}

export function indent(lines: string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => `  ${line}`.trimEnd());
}

/** Mirrors `describeContainers` in `k8s.io/kubectl/pkg/describe`, for the fields that bear on the lifecycle. */
export function describeContainer(container: Container, status: ContainerStatus | undefined): string[] {
  const ports = container.ports?.map(({ containerPort, protocol }) => `${containerPort}/${protocol ?? 'TCP'}`) ?? [];
  const probe = (type: 'liveness' | 'readiness' | 'startup'): string | undefined =>
    describeProbe(probeOf(container, type));
  const fields: Field[] = [
    ['Container ID', status?.containerID],
    ['Image', container.image],
    [ports.length > 1 ? 'Ports' : 'Port', ports.join(', ') || '<none>'],
    ['Command', container.command],
    ['Args', container.args],
    ...(status ? statusFields(status) : []),
    ['Limits', describeResources(container.resources?.limits)],
    ['Requests', describeResources(container.resources?.requests)],
    ['Liveness', probe('liveness')],
    ['Readiness', probe('readiness')],
    ['Startup', probe('startup')],
    [
      'Mounts',
      container.volumeMounts?.map(
        ({ mountPath, name, readOnly }) => `${mountPath} from ${name} (${readOnly ? 'ro' : 'rw'})`,
      ),
    ],
  ];
  return [`${container.name}:`, ...indent(describeFields(fields))];
}

function statusFields({ state, lastState, ready, restartCount }: ContainerStatus): Field[] {
  return [
    ...stateFields('State', state),
    ...(lastState.terminated ? stateFields('Last State', lastState) : []),
    ['Ready', ready ? 'True' : 'False'],
    ['Restart Count', restartCount],
  ];
}

function stateFields(label: string, { running, terminated, waiting }: ContainerState): Field[] {
  if (running)
    return [
      [label, 'Running'],
      ['  Started', describedTime(running.startedAt)],
    ];
  if (!terminated)
    return [
      [label, 'Waiting'],
      ['  Reason', waiting?.reason],
    ];
  const time = (at: number | null): string | undefined => (at === null ? undefined : describedTime(at));
  return [
    [label, 'Terminated'],
    ['  Reason', terminated.reason],
    ['  Message', terminated.message],
    ['  Exit Code', terminated.exitCode],
    ['  Started', time(terminated.startedAt)],
    ['  Finished', time(terminated.finishedAt)],
  ];
}

function describeResources(list: ResourceList = {}): string[] {
  return describeFields(Object.entries(list).sort());
}

function describeProbe(probe: Probe | undefined): string | undefined {
  if (!probe) return undefined;
  const timing = `delay=${probe.initialDelaySeconds}s timeout=${probe.timeoutSeconds}s period=${probe.periodSeconds}s`;
  return `${describeHandler(probe)} ${timing} #success=${probe.successThreshold} #failure=${probe.failureThreshold}`;
}

function describeHandler({ exec, httpGet, tcpSocket, grpc }: Probe): string {
  if (exec) return `exec [${exec.command.join(' ')}]`;
  if (httpGet) return `http-get ${httpGet.scheme.toLowerCase()}://${httpGet.host ?? ''}:${httpGet.port}${httpGet.path}`;
  if (tcpSocket) return `tcp-socket ${tcpSocket.host ?? ''}:${tcpSocket.port}`;
  return grpc ? `grpc <pod>:${grpc.port} ${grpc.service ?? ''}` : 'unknown';
}
