import type { SmallMap } from '../../small-map.ts';
import type { Kernel, Process } from '../kernel/kernel.ts';
import { type Call, isLoopback, type Reply, replyOf } from '../kernel/network.ts';
import { isProbe, type ContainerRun } from './container-run.ts';
import type { Health } from './health.ts';
import { isRedirected } from './layout.ts';
import type { Calls } from './needs/calls.ts';
import type { Ledger } from './needs/ledger.ts';
import type { Providers } from './needs/providers.ts';
import { pathOf } from './profiles/profile.ts';

interface RoutedPod {
  kernel: Kernel;
  runs: SmallMap<string, ContainerRun>;
  providers: Providers;
  ledger: Ledger;
  calls: Calls;
  health: Health;
}

/** Whether it comes from a client of the pod, and not from its kubelet or its own processes. */
function isFromClient({ purpose }: Call): boolean {
  return purpose === 'call' || purpose === 'traffic';
}

/** A mesh's rules send a connection to its proxy, whether that listens or not. */
function throughMesh({ kernel, runs, providers, ledger }: RoutedPod, from: Process | null, call: Call): Reply | null {
  const { mesh } = providers;
  if (!mesh || call.protocol === 'dns') return null;
  const proxy = mesh.proxy.container.name;
  if (!from) {
    const gap = isFromClient(call) ? providers.port(mesh.redirect.inbound, proxy) : null;
    return gap && replyOf('refused', proxy, gap.cause ?? mesh.entry);
  }
  const run = runs.get(from.instance.container.name);
  if (!run || kernel.network.isLocal(call.host) || !isRedirected(mesh, run.plan, call.port)) return null;
  const gap = providers.port(mesh.redirect.outbound, proxy);
  const entry = ledger.observe(from, 'network', proxy, !gap);
  return gap && replyOf('refused', null, entry ?? gap.cause ?? mesh.entry);
}

/** A program whose ports are not known may listen on one that the manifest never names. */
function mayListenUnseen({ kernel, runs }: RoutedPod, { port }: Call): boolean {
  const all = runs.values();
  return (
    !kernel.network.hasListenedOn(port) &&
    !all.some(({ plan }) => plan.ports.includes(port)) &&
    all.some(
      ({ plan, user, isServing }) =>
        isServing && (plan.mains.length > 0 || plan.hasHiddenServer) && !user.values.ports && !plan.profile?.sure.ports,
    )
  );
}

/** What the user, or a profile, has said about the answers of the container that listens. */
function shape({ runs, health, ledger }: RoutedPod, from: Process | null, call: Call, reply: Reply): Reply {
  const run = runs.get(reply.container ?? '');
  if (!run || reply.outcome !== 'answered' || run.instance.frozenBy !== null) return reply;
  const { program, instance, user } = run;
  const isHidden = run.isOverlaid && !run.isServing;
  if (isHidden || (user.values.bind === '127.0.0.1' && !program?.profile?.admin && !isLoopback(call.host))) {
    return replyOf('refused', run.name, program?.proc.cause ?? instance.launch.cause);
  }
  // An exec probe is judged as a whole, not by the calls that it makes.
  const purpose = call.purpose === 'main' || isProbe(from?.session.purpose) ? undefined : call.purpose;
  // A sample without a path asks only whether the program serves.
  const hasPath = call.protocol === 'http' && (call.path !== undefined || call.purpose !== 'traffic');
  const { check, latency, failure } = health.judge(run, hasPath && run.health ? pathOf(call) : undefined, purpose);
  if (check?.quits && program && call.purpose !== 'traffic') program.quit(call);
  const retrying =
    failure === null && isFromClient(call) && call.protocol !== 'tcp' ? ledger.retrying(run.name) : undefined;
  const cause = failure ?? retrying?.cause ?? null;
  if (cause === null) return latency > 0 ? { ...reply, latency: reply.latency + latency } : reply;
  return call.protocol === 'tcp'
    ? replyOf('refused', run.name, cause)
    : { ...reply, latency, status: check?.status ?? (failure === null ? 503 : 500), cause, ...retrying };
}

/** Decides a connection. `from` is null for one from outside the pod. */
export function route(pod: RoutedPod, from: Process | null, call: Call, connect: () => Reply): Reply {
  const blocked = throughMesh(pod, from, call);
  if (blocked) return blocked;
  const direct = connect();
  // A probe that Istio's agent has passed on was shaped on its way to the app.
  const reply = call.path?.startsWith('/app-health/') ? direct : shape(pod, from, call, direct);
  if (!from) {
    const isUnseen = isFromClient(call) && reply.outcome === 'refused' && mayListenUnseen(pod, call);
    return isUnseen ? { ...replyOf('answered', null, null), isAssumed: true } : reply;
  }
  const isLocal = pod.kernel.network.isLocal(call.host);
  const told = pod.ledger.observe(
    from,
    isLocal ? 'port' : 'service',
    isLocal ? String(call.port) : call.host,
    reply.outcome === 'answered',
  );
  const run = pod.runs.get(from.instance.container.name);
  const entry = run && !isLocal ? pod.calls.observe(run, from, call, reply, told) : told;
  return entry === null ? reply : { ...reply, cause: entry };
}
