import { allContainers, findContainer } from '../../../scenario/model/containers.ts';
import type { Container, PodSpec, Resources } from '../../../scenario/model/pod.ts';
import { parseQuantity } from '../../../scenario/quantity.ts';
import { conditionOf } from '../../../trace/status.ts';
import type { Node } from '../../api/nodes.ts';
import { withContainer } from '../../api/updates.ts'; // on demand: updates
import { type ConditionValue, describeResources, type Pod } from '../../api/pod.ts';
import { applyMemoryLimit, type Instance, runningIn, type Snapshot } from '../runtime.ts';
import type { SyncedPod } from './restart-policy.ts';

export const RESIZE_PENDING = 'PodResizePending';
export const RESIZE_IN_PROGRESS = 'PodResizeInProgress';

function changedResources(from: Resources | undefined, to: Resources | undefined): string[] {
  const amount = (resources: Resources | undefined, side: keyof Resources, name: string): number =>
    parseQuantity(resources?.[side]?.[name] ?? 0);
  if (from === to) return [];
  return ['cpu', 'memory'].filter((name) =>
    (['requests', 'limits'] as const).some((side) => amount(from, side, name) !== amount(to, side, name)),
  );
}

export function restartsForResize(running: Container, wanted: Container): boolean {
  return changedResources(running.resources, wanted.resources).some((resource) =>
    wanted.resizePolicy?.some(
      ({ resourceName, restartPolicy }) => resourceName === resource && restartPolicy === 'RestartContainer',
    ),
  );
}

export interface Allocation {
  /** The API's spec, with the resources that the node has granted. */
  spec: PodSpec;
  pending: ConditionValue | null;
}

/** Grants the pod's new resources if the node has room. Mirrors `handlePodResourcesResize` in allocation/. */
// on demand: actions
export function allocate(pod: Pod, node: Node, granted: PodSpec): Allocation {
  const resized = allContainers(granted).filter(
    ({ name, resources }) => changedResources(resources, findContainer(pod.spec, name)?.resources).length > 0,
  );
  if (resized.length === 0) return { spec: pod.spec, pending: null };
  const cause = pod.specEntry;
  const [short] = node.shortages(pod.spec, pod);
  if (!short) {
    node.grant(pod, describeResources(pod.spec).request);
    node.freed.notify();
    pod.recorder.event('Normal', 'ResizeStarted', null, 'Pod resize started', cause);
    return { spec: pod.spec, pending: null };
  }
  const reason = node.shortages(pod.spec, null).length > 0 ? 'Infeasible' : 'Deferred';
  const message = `Node didn't have enough ${reason === 'Infeasible' ? 'capacity' : 'resource'}: ${short}`;
  if (conditionOf(pod.status, RESIZE_PENDING)?.reason !== reason) {
    const text = `The resize of ${pod.name} is ${reason}: the node has too little ${short}${reason === 'Deferred' ? ' free for now' : ' even when empty'}.`;
    pod.recorder.event(
      'Warning',
      `Resize${reason}`,
      null,
      `Pod resize ${reason}: ${message}`,
      pod.record({ rule: 'resize-held', text, cause, data: { reason } }),
    );
  }
  const spec = resized.reduce((held, { name, resources = {} }) => withContainer(held, name, { resources }), pod.spec);
  return { spec, pending: { type: RESIZE_PENDING, status: 'True', reason, message } };
}

/** The running containers whose granted resources are not yet theirs. */
function lagging({ spec }: SyncedPod, snapshot: Snapshot): [Instance, Container][] {
  const found: [Instance, Container][] = [];
  for (const instance of runningIn(snapshot)) {
    const wanted = findContainer(spec, instance.name);
    if (wanted && changedResources(instance.spec.resources, wanted.resources).length > 0)
      found.push([instance, wanted]);
  }
  return found;
}

function usesTooMuch({ pod: { context } }: SyncedPod, instance: Instance, wanted: Container): boolean {
  const limit = wanted.resources?.limits?.memory;
  return (
    limit !== undefined &&
    !restartsForResize(instance.spec, wanted) &&
    (instance.process?.usageAt(context.clock.now).memory ?? 0) > parseQuantity(limit)
  );
}

export function resizeProgress(worker: SyncedPod, snapshot: Snapshot): ConditionValue | null {
  // Nothing can lag in a pod whose spec has never changed.
  if (worker.pod.specEntry === worker.pod.createdEntry) return null;
  const resizes = lagging(worker, snapshot);
  if (resizes.length === 0) return null;
  const isHeld = resizes.some(([instance, wanted]) => usesTooMuch(worker, instance, wanted));
  return {
    type: RESIZE_IN_PROGRESS,
    status: 'True',
    ...(isHeld && { reason: 'Error', message: 'cannot decrease memory limits below the present usage' }),
  };
}

/** Applies the resizes that need no restart. Returns whether it applied any. */
export function resizeInPlace(worker: SyncedPod, snapshot: Snapshot): boolean {
  const { pod } = worker;
  if (pod.specEntry === pod.createdEntry) return false;
  const due = lagging(worker, snapshot).filter(
    ([instance, wanted]) =>
      !instance.ending && !restartsForResize(instance.spec, wanted) && !usesTooMuch(worker, instance, wanted),
  );
  for (const [instance, { name, resources = {} }] of due) {
    instance.spec = { ...instance.spec, resources };
    applyMemoryLimit(instance);
    instance.resized.notify();
    const cause = pod.specEntry;
    const entry = pod.record({
      rule: 'resize',
      text: `${name} gets its new resources in place, without a restart.`,
      cause,
      container: name,
      path: pod.pathOf(name, 'resources'),
    });
    worker.pod.recorder.event('Normal', 'ResizeCompleted', null, 'Pod resize completed', entry);
  }
  return due.length > 0;
}
