import { kindOf, PROBE_TYPES, probeOf, resolvePort } from '../../../scenario/model/containers.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import { requestedPorts } from '../../../scenario/model/traffic-ports.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { isLoopback } from '../kernel/network.ts';
import type { Plan } from './plan.ts';
import { listenedPort, targetOf } from './script/effects.ts';
import type { Step } from './script/steps.ts';

/** The ports that a container is known to listen on. */
function knownPorts({ user, known, steps, execSteps }: Plan): number[] {
  return [
    ...(user.values.ports ?? known?.sure.ports ?? []),
    ...(known?.admin ?? []).map(({ port }) => port),
    ...[...steps, ...execSteps].flatMap((step) => listenedPort(step) ?? []),
  ];
}

function declaredPorts({ ports = [] }: Container): number[] {
  return ports.flatMap(({ containerPort, protocol = 'TCP' }) => (protocol === 'TCP' ? containerPort : []));
}

function calledPorts(container: Container): number[] {
  const { postStart, preStop } = container.lifecycle ?? {};
  return [...PROBE_TYPES.map((type) => probeOf(container, type)), postStart, preStop].flatMap((handler) => {
    const port = (handler?.httpGet ?? handler?.tcpSocket ?? handler?.grpc)?.port;
    return (port === undefined ? undefined : resolvePort(container, port)) ?? [];
  });
}

function localTargets({ env }: Plan, steps: Step[]): number[] {
  return steps.flatMap((step) => {
    const target = targetOf(step, env);
    return target && isLoopback(target.host) ? target.port : [];
  });
}

/** The container that listens on a port, as far as the manifest tells. */
export function ownerOf(plans: readonly Plan[], port: number): Plan | undefined {
  return plans.find((plan) => knownPorts(plan).includes(port)) ?? plans.find((plan) => plan.ports.includes(port));
}

/**
 * Gives each port that the manifest names to one container, the surest evidence first: it declares the port, its own
 * probes or hooks call it, it is its program's usual one, a Service targets it, or another container waits for it.
 */
export function assignPorts(kernel: Kernel, plans: readonly Plan[]): void {
  const lasting = plans.filter(
    ({ container, role }) => !role.isTask || kindOf(kernel.pod.spec, container.name) !== 'init',
  );
  const give = (plan: Plan | undefined, ports: number[]): void => {
    for (const port of ports) if (!ownerOf(lasting, port)) plan?.ports.push(port);
  };
  const open = lasting.filter(
    ({ mains, servesUnseen, user, known }) =>
      (mains.length > 0 || servesUnseen) && !user.values.ports && !known?.sure.ports,
  );
  for (const plan of [...open, ...plans])
    give(
      plan,
      declaredPorts(plan.container).filter((port) => !plan.ports.includes(port)),
    );
  for (const plan of open) give(plan, calledPorts(plan.container));
  for (const { container, port } of plans.flatMap(({ known }) => known?.forwards ?? [])) {
    give(
      open.find((plan) => plan.container.name === container),
      [port],
    );
  }
  for (const plan of open) give(plan, plan.known?.typical?.ports ?? []);
  give(
    open.find(({ role }) => !role.isHelper) ?? open[0],
    requestedPorts(kernel.context.scenario, kernel.pod.metadata, kernel.pod.spec),
  );
  for (const plan of plans) {
    const silent = open.find((other) => other !== plan && other.ports.length === 0);
    const own = open.includes(plan) ? plan : undefined;
    const probing = plan.execSteps.filter(({ occasion }) => occasion === 'probe');
    give(own ?? silent, localTargets(plan, probing));
    give(silent ?? own, localTargets(plan, plan.execSteps));
    give(silent, [
      ...localTargets(plan, [...plan.steps, ...plan.trapSteps]),
      ...(plan.user.values.needs ?? []).flatMap(({ port, from }) => (from ? [] : (port ?? []))),
    ]);
    for (const { port, from } of plan.user.values.needs ?? [])
      if (port && from)
        give(
          open.find(({ container }) => container.name === from),
          [port],
        );
  }
}
