import { requiredByVariables } from '../../../scenario/model/containers.ts';
import { formatDuration } from '../../../scenario/duration.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import type { EntryId } from '../../../trace/entry.ts';
import { LATENCY, PERIOD } from '../../clock/latencies.ts';
import { anyOf, sleep, sleepUntil, type Task } from '../../clock/task.ts';
import { newestOf, type Observed, type Snapshot } from '../runtime.ts';
import { goDuration } from './back-off.ts';
import { type HookInputs, runHook } from './hooks.ts'; // on demand: probes
import type { ImageManager } from './images.ts';
import type { PlanInputs, Start, StartOutcome } from './plan.ts';
import type { ProbeManager } from './probes/manager.ts';
import type { StatusManager } from './status/manager.ts';
import { killContainer, type StopInputs } from './stop.ts';
import { notFound } from './volumes.ts';

export interface StartInputs extends PlanInputs, StopInputs {
  readonly images: ImageManager;
  readonly probes: Pick<ProbeManager, 'verdict' | 'showRunning'>;
  readonly status: StatusManager;
}

/** Mirrors `startContainer` in kuberuntime_container.go. postStart blocks it, and with it the pod worker. */
export function* startContainer(worker: StartInputs, snapshot: Snapshot, start: Start): Task<StartOutcome> {
  const { container } = start;
  const { name } = container;
  const { pod, features } = worker;
  const allowed =
    start.refusal ?? (isBackingOff(worker, snapshot, start) ? refuseForBackOff : allow)(worker, snapshot, start);
  if (allowed.failure) return allowed;

  const ensured = worker.images.ensure(pod, container, allowed.entry);
  const pulled = 'entry' in ensured ? ensured : yield* ensured;
  const created = pulled.failure ? pulled : yield* createContainer(worker, container, pulled.entry);
  if (created.failure) {
    pod.recorder.event(
      'Warning',
      'Failed',
      name,
      `Error: ${created === pulled ? created.failure.reason : created.failure.message}`,
      created.entry,
    );
    return created;
  }
  const isNameless = features.has('eventsOmitContainerName');
  const message = isNameless
    ? 'Container created'
    : `Created container${features.has('createdEventHasColon') ? ':' : ''} ${name}`;
  pod.recorder.event('Normal', 'Created', name, message, created.entry);
  yield sleep(LATENCY.startContainer);

  const previous = newestOf(snapshot, name)?.instance;
  const restartCount = previous ? previous.restartCount + 1 : worker.status.restartCountOf(name);
  const instance = worker.runtime.launch(container, restartCount, created.entry, start.because);
  if (!instance.process && instance.ending) {
    const { message = '', entry } = instance.ending;
    pod.recorder.event('Warning', 'Failed', name, `Error: ${message}`, entry);
    return { entry, failure: { reason: 'RunContainerError', message } };
  }
  pod.recorder.event(
    'Normal',
    'Started',
    name,
    isNameless ? 'Container started' : `Started container ${name}`,
    instance.startEntry,
  );

  let entry = instance.startEntry;
  if (container.lifecycle?.postStart) {
    const hook = yield* runHook(worker, instance, 'postStart', Infinity, entry);
    entry = hook.entry;
    if (hook.error !== null) {
      const because = 'because its postStart hook failed';
      yield* killContainer(worker, {
        instance,
        reason: 'postStart',
        message: 'FailedPostStartHook',
        because,
        cause: entry,
      });
      return { entry: instance.ending?.entry ?? entry, failure: { reason: 'PostStartHookError', message: hook.error } };
    }
  }
  if (!container.startupProbe) instance.startedEntry = entry;
  worker.probes.showRunning(instance, entry);
  return { entry };
}

function refuse({ pod }: HookInputs, name: string, reason: string, message: string, cause: EntryId): StartOutcome {
  const present = pod.recorder.activityOf(name);
  const text = `${name} cannot be created: ${message}. The kubelet keeps trying, whatever the restartPolicy.`;
  const entry =
    present?.label === reason
      ? present.entry
      : pod.record({ rule: 'create-failed', text, cause, container: name, data: { reason } });
  pod.recorder.activity(name, 'blocked', reason, entry);
  return { entry, failure: { reason, message } };
}

function* createContainer(worker: HookInputs, container: Container, cause: EntryId): Task<StartOutcome> {
  const { pod } = worker;
  const { world } = worker.runtime;
  const { context } = pod;
  const { name } = container;
  for (const reference of requiredByVariables(container)) {
    const absence = pod.absenceOf(reference);
    if (absence !== null) return refuse(worker, name, 'CreateContainerConfigError', notFound(reference), absence);
  }
  const configError = world.configError(container);
  if (configError) return refuse(worker, name, 'CreateContainerConfigError', configError, cause);
  const fault = worker.faults.find('failCreate', pod, name);
  if (fault) return refuse(worker, name, 'CreateContainerError', 'failed to create containerd container', fault.cause);

  let entry = cause;
  const volume = world.hangingMount(container);
  if (volume !== null) {
    const text = `Creating ${name} hangs on volume ${volume}, which nothing serves yet. No later container starts until the call returns or times out, after 2 min.`;
    entry = pod.record({
      rule: 'create-blocked',
      text,
      cause,
      container: name,
      path: pod.pathOf(name, 'volumeMounts'),
      data: { volume },
    });
    pod.recorder.activity(name, 'creating', `waits for volume ${volume}`, entry);
    const deadline = context.clock.now + PERIOD.runtimeRequest;
    while (world.hangingMount(container) !== null) {
      if (context.clock.now >= deadline)
        return refuse(worker, name, 'CreateContainerError', 'context deadline exceeded', entry);
      yield anyOf(world.changed.next, sleepUntil(deadline));
    }
  }
  pod.recorder.activity(name, 'creating', 'creating', entry);
  yield sleep(LATENCY.createContainer);
  return { entry };
}

const keys = new WeakMap<Container, string>();

function keyOf(container: Container): string {
  let key = keys.get(container);
  if (key === undefined)
    keys.set(container, (key = `${container.name} ${container.image} ${JSON.stringify(container.resources)}`));
  return key;
}

/** After a kill in this same sync, the snapshot's newest exit is that of the instance before. */
function lastExitAt(snapshot: Snapshot, { container, skipsBackOff }: Start): number | undefined {
  const observed = skipsBackOff ? undefined : snapshot.containers.get(container.name);
  return (observed?.[0]?.ending ?? observed?.[1]?.ending)?.at;
}

/** The time before which CrashLoopBackOff refuses this start. */
export function backOffEnd({ crashBackOff, pod }: PlanInputs, snapshot: Snapshot, start: Start): number {
  const exitedAt = lastExitAt(snapshot, start);
  return exitedAt === undefined
    ? -Infinity
    : exitedAt + crashBackOff.delay(keyOf(start.container), pod.context.clock.now);
}

/** With the two functions below, it mirrors `doBackOff` in kuberuntime_manager.go. */
export function isBackingOff(worker: PlanInputs, snapshot: Snapshot, start: Start): boolean {
  return !start.refusal && worker.pod.context.clock.now < backOffEnd(worker, snapshot, start);
}

/** Lets a start go ahead, which after an exit lengthens the next wait. */
function allow({ crashBackOff, pod }: PlanInputs, snapshot: Snapshot, start: Start): StartOutcome {
  if (lastExitAt(snapshot, start) === undefined) return { entry: start.cause() };
  crashBackOff.next(keyOf(start.container), pod.context.clock.now);
  return { entry: newestOf(snapshot, start.container.name)?.instance.backOff?.entry ?? start.cause() };
}

export function refuseForBackOff(worker: PlanInputs, snapshot: Snapshot, start: Start): StartOutcome {
  const { pod } = worker;
  const { name } = start.container;
  const { instance } = newestOf(snapshot, name) as Observed;
  const exitedAt = lastExitAt(snapshot, start) as number;
  const delay = worker.crashBackOff.delay(keyOf(start.container), pod.context.clock.now);
  if (instance.backOff?.delay !== delay) {
    const podId = `${pod.name}_${pod.metadata.namespace}(${pod.uid})`;
    const message = `back-off ${goDuration(delay)} restarting failed container=${name} pod=${podId}`;
    instance.backOff = {
      delay,
      entry: instance.backOff?.entry ?? explainBackOff(worker, start, delay, exitedAt),
      label: `back-off ${formatDuration(delay)}`,
      event: `Back-off restarting failed container ${name} in pod ${podId}`,
      failure: { reason: 'CrashLoopBackOff', message },
    };
  }
  const { entry, label, event, failure } = instance.backOff;
  pod.recorder.activity(name, 'backOff', label, entry);
  pod.recorder.event('Warning', 'BackOff', name, event, entry);
  return { entry, failure, backOffEndsAt: exitedAt + delay };
}

function explainBackOff({ pod, crashBackOff }: PlanInputs, start: Start, delay: number, exitedAt: number): EntryId {
  const { name } = start.container;
  const rest =
    delay < crashBackOff.cap
      ? `That doubles with each restart, up to ${formatDuration(crashBackOff.cap)}`
      : 'That is the cap';
  return pod.record({
    rule: 'back-off',
    text: `${name} backs off: it may not restart until ${formatDuration(delay)} after its exit at ${formatDuration(exitedAt)}. ${rest}, and the kubelet's retry adds some jitter.`,
    cause: start.cause(),
    container: name,
    data: { delay: delay / 1000 },
  });
}
