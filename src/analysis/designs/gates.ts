/** How a pod can tell that a helper is up. */
import { findContainer, resolvePort } from '../../scenario/model/containers.ts';
import type { Container, Handler } from '../../scenario/model/pod.ts';
import type { TracePod } from '../../trace/pod.ts';
import { runsOf } from '../../trace/queries.ts';

/** The helper's own probe, or else a connection to a port that the kubelet can reach. */
export function checkOf(pod: TracePod, name: string): Handler | undefined {
  const container = findContainer(pod.spec, name) as Container;
  const probe = container.startupProbe ?? container.readinessProbe ?? container.livenessProbe;
  if (probe) {
    const { exec, httpGet, tcpSocket, grpc } = probe;
    return exec ? { exec } : httpGet ? { httpGet } : grpc ? { grpc } : tcpSocket && { tcpSocket };
  }
  const port = portsOf(pod, container).find(({ loopback }) => !loopback)?.port;
  return port === undefined ? undefined : { tcpSocket: { port } };
}

/** Commands that return once the helper is up. Which of them works depends on the programs in its image. */
export function waitCommands(pod: TracePod, name: string): string[][] {
  const container = findContainer(pod.spec, name) as Container;
  const { exec, httpGet, tcpSocket, grpc } = checkOf(pod, name) ?? {};
  const until = (shell: string, test: string): string[] => [shell, '-c', `until ${test}; do sleep 1; done`];
  if (exec) return [[...until('sh', '"$@"'), 'wait', ...exec.command]];
  const named = (httpGet ?? tcpSocket ?? grpc)?.port;
  const port = named === undefined ? portsOf(pod, container)[0]?.port : resolvePort(container, named);
  if (port === undefined) return [];
  const url = httpGet?.scheme === 'HTTP' && /^[\w/.-]+$/.test(httpGet.path) && `localhost:${port}${httpGet.path}`;
  return [
    ...(url ? [until('sh', `wget -qO /dev/null ${url}`), until('sh', `curl -sf ${url}`)] : []),
    until('sh', `nc -w 1 localhost ${port} </dev/null`),
    until('bash', `(: </dev/tcp/localhost/${port})`),
  ];
}

function portsOf(pod: TracePod, { name, ports = [] }: Container): { port: number; loopback: boolean }[] {
  const opened = runsOf(pod, name).flatMap(({ process }) => process.listeners);
  if (opened.length > 0) return opened;
  return ports.flatMap(({ containerPort: port, protocol = 'TCP' }) =>
    protocol === 'TCP' ? { port, loopback: false } : [],
  );
}
