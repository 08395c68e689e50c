import type { Container, PodSpec } from '../../model/pod.ts';
import type { Field } from '../field.ts';
import { checkName, checkPort, isPlaceholder } from '../names.ts';

const ADDRESS = /^(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]*:[\da-f:.]+)$/i;

export function checkPorts({ ports = [] }: Container, { hostNetwork }: PodSpec, field: Field): void {
  const names = new Set<string>();
  ports.forEach(({ name, containerPort, protocol, hostPort }, index) => {
    const at = field.at(index);
    if (name) {
      checkPort(name, at.at('name'));
      if (names.has(name)) at.at('name').duplicate(name);
      names.add(name);
    }
    if (containerPort === 0) at.at('containerPort').required();
    else checkPort(containerPort, at.at('containerPort'));
    if (hostPort) checkPort(hostPort, at.at('hostPort'));
    if (hostPort && hostNetwork && hostPort !== containerPort)
      at.at('hostPort').invalid(hostPort, 'must match `containerPort` when `hostNetwork` is true');
    at.at('protocol').oneOf(protocol || undefined, ['SCTP', 'TCP', 'UDP']);
  });
}

export function checkPodNetwork(spec: PodSpec, field: Field): void {
  const dnsPolicies = ['ClusterFirstWithHostNet', 'ClusterFirst', 'Default', 'None'];
  field.at('dnsPolicy').oneOf(spec.dnsPolicy || undefined, dnsPolicies);
  if (spec.dnsPolicy === 'None' && !spec.dnsConfig)
    field.at('dnsConfig').required('must provide `dnsConfig` when `dnsPolicy` is None');
  for (const key of ['hostname', 'subdomain'] as const) if (spec[key]) checkName(spec[key], 'label', field.at(key));
  spec.hostAliases?.forEach(({ ip, hostnames }, index) => {
    const at = field.at('hostAliases', index);
    if (!ADDRESS.test(ip) && !isPlaceholder(ip))
      at.at('ip').invalid(ip, 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)');
    hostnames.forEach((name, position) => checkName(name, 'subdomain', at.at('hostnames', position)));
  });
  checkHostPortConflicts(spec, field);
}

function checkHostPortConflicts({ containers }: PodSpec, field: Field): void {
  const taken = new Set<string>();
  containers.forEach(({ ports = [] }, container) =>
    ports.forEach(({ hostPort, hostIP = '', protocol }, index) => {
      const key = `${protocol || 'TCP'}/${hostIP}/${hostPort}`;
      if (hostPort && taken.has(key)) field.at('containers', container, 'ports', index, 'hostPort').duplicate(key);
      taken.add(key);
    }),
  );
}
