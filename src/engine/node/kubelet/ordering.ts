import { appsOf, isSidecar, sidecarsOf } from '../../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../../scenario/model/pod.ts';
import type { Features } from '../../../scenario/versions.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { OrderEdge } from '../../../trace/pod.ts';
import type { Pod } from '../../api/pod.ts';
import { newestOf, type Observed, type Snapshot } from '../runtime.ts';
import {
  emptyPlan,
  killForNewImage,
  killForProbe,
  killForResize,
  type Order,
  type Ordering,
  type Plan,
  type PlanInputs,
  restartOf,
  type Start,
} from './plan.ts';
import { isDueToStart, policyOf, restartsAfter, type SyncedPod } from './restart-policy.ts';

const shippedOrderings = new WeakMap<Features, Ordering>();

/** Kubernetes as it is: the init list in order, then the apps; sidecars stop last, in reverse. */
export function shippedOrdering(features: Features): Ordering {
  let ordering = shippedOrderings.get(features);
  if (ordering) return ordering;
  // The pods of a workload share one spec.
  const orders = new WeakMap<PodSpec, Order>();
  const edges = (spec: PodSpec): Order => {
    const order = orders.get(spec) ?? {
      start: startEdges(spec),
      stop: features.has('sidecarsStopInOrder') ? stopEdges(spec) : [],
    };
    orders.set(spec, order);
    return order;
  };
  shippedOrderings.set(features, (ordering = { plan: planContainers, edges }));
  return ordering;
}

/** Mirrors the second half of `computePodActions` in kuberuntime_manager.go. */
function planContainers(worker: PlanInputs, snapshot: Snapshot): Plan {
  const plan = emptyPlan();
  const gate = planInitList(worker, snapshot, plan);
  if (!gate) return plan;

  let isAnyAppLeft = false;
  let lastCause = gate.entry;
  const apps = appsOf(worker.spec);
  for (let index = 0; index < apps.length; index++) {
    const container = apps[index] as Container;
    const newest = newestOf(snapshot, container.name);
    if (!newest || newest.ending) {
      lastCause = Math.max(lastCause, newest?.ending?.entry ?? 0);
      if (!isDueToStart(worker, container, newest)) continue;
      const previous = inThisSandbox(snapshot, container.name);
      plan.starts.push(previous ? restartOf(worker, container, previous) : startAfter(container, gate));
      isAnyAppLeft = true;
      continue;
    }
    const { instance } = newest;
    const kill =
      killForNewImage(worker, container, instance, 'Container') ??
      (container.livenessProbe && killForProbe(worker, instance, 'liveness', 'Container')) ??
      (container.startupProbe && killForProbe(worker, instance, 'startup', 'Container')) ??
      killForResize(worker, container, instance);
    const staysDown = kill !== null && kill.reason !== 'imageChanged' && policyOf(worker.spec, container) === 'Never';
    if (!staysDown) isAnyAppLeft = true;
    if (!kill) continue;
    lastCause = Math.max(lastCause, kill.cause);
    plan.kills.push(
      staysDown || kill.reason === 'resize' ? kill : { ...kill, message: `${kill.message}, will be restarted` },
    );
    if (!staysDown) plan.starts.push(restartOf(worker, container, newest));
  }
  return isAnyAppLeft
    ? plan
    : { ...emptyPlan(), killPod: { because: 'no app container is left to run', cause: lastCause } };
}

function gateLabel(container: Container): string {
  const { startupProbe, lifecycle } = container;
  if (!isSidecar(container)) return 'exit 0';
  if (startupProbe) return 'startup probe';
  return lifecycle?.postStart ? 'postStart' : 'started';
}

/** The init list as a chain, and its last entry to each of `apps`. */
export function initListEdges({ initContainers = [] }: PodSpec, apps: Container[]): OrderEdge[] {
  return initContainers.flatMap((container, index) => {
    const next = initContainers[index + 1];
    return (next ? [next] : apps).map(({ name }) => ({ from: container.name, to: name, label: gateLabel(container) }));
  });
}

function startEdges(spec: PodSpec): OrderEdge[] {
  const apps = appsOf(spec);
  // Apps start one after another, but only a postStart hook makes one wait for long.
  const firstHook = apps.findIndex(({ lifecycle }) => lifecycle?.postStart);
  const edges = initListEdges(spec, firstHook < 0 ? apps : apps.slice(0, firstHook + 1));
  let blocker: string | undefined;
  for (const { name, lifecycle } of apps) {
    if (blocker) edges.push({ from: blocker, to: name, label: 'postStart' });
    if (lifecycle?.postStart) blocker = name;
  }
  return edges;
}

/** Mirrors `newTerminationOrdering` in kuberuntime_termination_order.go. */
function stopEdges(spec: PodSpec): OrderEdge[] {
  const sidecars = sidecarsOf(spec).reverse();
  return sidecars.flatMap(({ name }, index) => {
    const later = sidecars[index - 1];
    return [...(later ? [later] : []), ...appsOf(spec)].map((first) => ({ from: first.name, to: name, label: 'exit' }));
  });
}

/** What let the next container go. */
interface Gate {
  entry: EntryId;
  /** Ends the sentence "NAME starts". */
  because: string;
}

function startAfter(container: Container, { entry, because }: Gate): Start {
  return { container, cause: () => entry, because };
}

/** A container's newest instance, unless that belongs to an earlier sandbox. */
export function inThisSandbox(snapshot: Snapshot, name: string): Observed | undefined {
  const newest = newestOf(snapshot, name);
  return newest?.instance.sandbox === snapshot.sandbox?.attempt ? newest : undefined;
}

export function hasAppInSandbox({ spec }: SyncedPod, snapshot: Snapshot): boolean {
  return appsOf(spec).some(({ name }) => inThisSandbox(snapshot, name));
}

/**
 * Plans the init containers and sidecars, and returns what lets the apps start, or null while they must wait.
 * Mirrors `computeInitContainerActions` in kuberuntime_container.go.
 */
function planInitList(worker: PlanInputs, snapshot: Snapshot, plan: Plan): Gate | null {
  const list = worker.spec.initContainers;
  const sandboxGate = {
    entry: snapshot.sandbox?.entry ?? worker.pod.createdEntry,
    because: 'once the sandbox is ready',
  };
  const first = list?.[0];
  if (!first) return sandboxGate;

  const starts: Start[] = [];
  // Until the fix, a pod whose apps have all exited waits for its last sidecar again.
  const isInitialized = worker.features.has('exitedAppMeansInitialized')
    ? hasAppInSandbox(worker, snapshot)
    : appsOf(worker.spec).some(({ name }) => newestOf(snapshot, name)?.ending === null);
  let appGate = isInitialized ? sandboxGate : null;
  // Only the last entry that has run can move the list on; those before it are past.
  let isPast = appGate !== null;
  for (let index = list.length - 1; index >= 0; index--) {
    const container = list[index] as Container;
    const newest = newestOf(snapshot, container.name);
    if (!newest && isPast && isSidecar(container)) starts.unshift(startAfter(container, sandboxGate));
    if (!newest || (isPast && !isSidecar(container))) continue;

    const gate = isSidecar(container) ? sidecarGate(worker, container, newest) : initGate(container, newest);
    const next = list[index + 1];
    if (gate && !next) appGate = gate;
    else if (gate && next && !isPast) starts.unshift(startAfter(next, gate));

    if (
      isSidecar(container) ? planSidecarKill(worker, container, newest, gate !== null, plan) : !gate && newest.ending
    ) {
      if (!isSidecar(container) && newest.ending && !restartsAfter(worker.spec, container, newest.ending.exitCode)) {
        plan.killPod = {
          because: `init container ${container.name} failed and is not to restart`,
          cause: newest.ending.entry,
        };
        return null;
      }
      starts.unshift(restartOf(worker, container, newest));
    }
    isPast = true;
  }
  plan.starts.push(...(isPast ? starts : [startAfter(first, sandboxGate)]));
  return appGate;
}

function initGate({ name }: Container, { ending }: Observed): Gate | null {
  return ending?.exitCode === 0
    ? { entry: ending.entry, because: `now that init container ${name} has finished` }
    : null;
}

function sidecarGate(
  { probes }: PlanInputs,
  { name, startupProbe }: Container,
  { instance, ending }: Observed,
): Gate | null {
  if (ending || (startupProbe && probes.verdict(instance, 'startup')?.result !== 'success')) return null;
  const because = startupProbe
    ? `now that sidecar ${name} has passed its startup probe`
    : `now that sidecar ${name} has started`;
  return { entry: instance.startedEntry ?? instance.startEntry, because };
}

/** Returns whether the sidecar needs a new instance. */
function planSidecarKill(
  worker: PlanInputs,
  container: Container,
  { instance, ending }: Observed,
  hasStarted: boolean,
  plan: Plan,
): boolean {
  if (ending) return true;
  const forImage = (): ReturnType<typeof killForNewImage> =>
    worker.features.has('sidecarImageChangeRestarts')
      ? killForNewImage(worker, container, instance, 'Init container')
      : null;
  const kill = hasStarted
    ? (forImage() ??
      killForProbe(worker, instance, 'liveness', 'Init container') ??
      killForResize(worker, container, instance))
    : killForProbe(worker, instance, 'startup', 'Init container');
  if (kill) plan.kills.push(kill);
  return kill !== null;
}

const AWAITED: Record<string, string> = {
  'exit 0': 'to finish with exit 0',
  'startup probe': 'to pass its startup probe',
  postStart: 'to return from its postStart hook',
  started: 'to start. It does not wait for it to listen or be ready',
  ready: 'to be ready',
};

/** Shows what each of the containers must wait for before it starts. */
export function markWaits(
  { pod, order }: { pod: Pod; order: Order },
  cause: EntryId,
  containers: readonly Container[],
): void {
  for (const { name } of containers) {
    const edges = order.start.filter(
      ({ to, field }) => to === name && (!field || field === 'after' || field === 'before'),
    );
    if (edges.length === 0) {
      pod.recorder.activity(name, 'waiting', 'waits for the sandbox', cause);
      continue;
    }
    const awaited = edges.map(({ from, label }) => `${from} ${AWAITED[label] ?? 'to be up'}`).join(' and for ');
    const entry = pod.record({ rule: 'start-wait', text: `${name} waits for ${awaited}.`, cause, container: name });
    pod.recorder.activity(name, 'waiting', `waits for ${edges.map(({ from }) => from).join(', ')}`, entry);
  }
}
