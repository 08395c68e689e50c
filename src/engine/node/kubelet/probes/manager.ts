import { appsOf, kindOf, PROBE_TYPES, probeOf, sidecarsOf } from '../../../../scenario/model/containers.ts';
import type { PodSpec, Probe, ProbeType } from '../../../../scenario/model/pod.ts';
import { appended } from '../../../../scenario/plain.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import { type ContainerStatus, containerStatusOf } from '../../../../trace/status.ts';
import { Notifier } from '../../../clock/task.ts';
import type { Instance } from '../../runtime.ts';
import { type ProbeInputs, type ProbeResult, type ProbeResults, ProbeWorker } from './worker.ts'; // on demand: probes

interface Verdict {
  /** Of the container that it is about. */
  id: string;
  result: ProbeResult;
  cause: EntryId;
}

/** One probe of one container. */
interface Slot {
  readonly name: string;
  readonly type: ProbeType;
  readonly probe: Probe;
  worker: ProbeWorker | null;
  verdict: Verdict | null;
  /** Set when its app has ended for good. The kubelet would make the worker anew, only for it to end again. */
  isRetired: boolean;
}

function slotsOf(spec: PodSpec): Slot[] {
  let slots: Slot[] = [];
  for (const container of spec.initContainers ? [...appsOf(spec), ...sidecarsOf(spec)] : appsOf(spec)) {
    for (const type of PROBE_TYPES) {
      const probe = probeOf(container, type);
      if (probe)
        slots = appended(slots, { name: container.name, type, probe, worker: null, verdict: null, isRetired: false });
    }
  }
  return slots;
}

/** A pod's probe workers and their cached results. Mirrors prober/prober_manager.go. */
export class ProbeManager implements ProbeResults {
  readonly inputsChanged = new Notifier();
  /** How often a new status has found a started container unready, which makes it probe out of turn. */
  triggers = 0;
  private readonly slots: Slot[];

  constructor(private readonly worker: ProbeInputs) {
    this.slots = slotsOf(worker.spec);
  }

  /** Creates the workers, whose ticks count from this moment. Like `AddPod`, it gives up at the first that exists. */
  addWorkers(): void {
    const { slots } = this;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as Slot;
      if (slot.worker) return;
      if (!slot.isRetired || this.worker.runtime.running(slot.name))
        slot.worker = new ProbeWorker(this.worker, this, slot.name, slot.type, slot.probe);
    }
  }

  retire(name: string, type: ProbeType): void {
    const slot = this.slotOf(name, type) as Slot;
    stopWorker(slot);
    slot.isRetired ||= kindOf(this.worker.spec, name) === 'app';
  }

  /** Takes over the containers that an earlier kubelet started. Newer kubelets go by the status that it left. */
  // on demand: nodes
  adoptRunning(): void {
    const { runtime, pod, features } = this.worker;
    const keepsStatus =
      features.has('kubeletRestartKeepsReadiness') && !features.has('ChangeContainerStatusOnKubeletRestart');
    for (const instance of runtime.allRunning()) {
      const { id, name, spec, startEntry: cause } = instance;
      // A postStart hook that was under way is not run again.
      if (!spec.startupProbe) instance.startedEntry ??= cause;
      const status = containerStatusOf(pod.status, name);
      if (!keepsStatus || status?.containerID !== id) continue;
      const [startup, readiness] = [this.slotOf(name, 'startup'), this.slotOf(name, 'readiness')];
      if (startup) startup.verdict = { id, result: status.started ? 'success' : 'unknown', cause };
      if (readiness) readiness.verdict = { id, result: status.ready ? 'success' : 'failure', cause };
    }
  }

  /** At the start of termination. The workers of sidecars go on, though nothing acts on their results. */
  stopLivenessAndStartup(): void {
    for (const slot of this.slots)
      if (slot.type !== 'readiness' && kindOf(this.worker.spec, slot.name) === 'app') stopWorker(slot);
  }

  stopAll(): void {
    this.slots.forEach(stopWorker);
  }

  verdict({ name, id }: Instance, type: ProbeType): Verdict | undefined {
    const verdict = this.slotOf(name, type)?.verdict;
    return verdict?.id === id ? verdict : undefined;
  }

  forget({ name, id }: Instance, type: ProbeType): void {
    const slot = this.slotOf(name, type);
    if (slot?.verdict?.id === id) slot.verdict = null;
  }

  /** Caches a result that is news, and tells the status manager and the pod worker. */
  store(instance: Instance, type: ProbeType, result: ProbeResult, cause: EntryId): void {
    const { worker } = this;
    (this.slotOf(instance.name, type) as Slot).verdict = { id: instance.id, result, cause };
    if (type === 'liveness') {
      if (result === 'failure') worker.trigger(cause);
      return;
    }
    if (type === 'startup' && result === 'success') instance.startedEntry = cause;
    this.showRunning(instance, cause);
    worker.status.setContainerFlag(instance, type === 'startup' ? 'started' : 'ready', result === 'success', cause);
    worker.trigger(cause);
  }

  /** Sets `started` and `ready` in a new status. */
  updateStatus(status: ContainerStatus): void {
    const { name, state, containerID = '' } = status;
    const kind = kindOf(this.worker.spec, name);
    status.started = state.running !== undefined && hasPassed(this.slotOf(name, 'startup'), containerID);
    status.ready = kind === 'init' && state.terminated?.exitCode === 0;
    if (!status.started || kind === 'init' || kind === 'ephemeral') return;
    const readiness = this.slotOf(name, 'readiness');
    status.ready = hasPassed(readiness, containerID);
    if (status.ready) return;
    this.triggers++;
    readiness?.worker?.ticker.trigger();
  }

  /** Shows a running container as starting, running or ready. */
  showRunning(instance: Instance, cause: EntryId): void {
    const { name, spec, startedEntry } = instance;
    const { pod } = this.worker;
    if (instance.ending || instance.isStopping) return;
    const kind = kindOf(this.worker.spec, name);
    if (kind === 'init' || kind === 'ephemeral') pod.recorder.activity(name, 'running', 'running', cause);
    else if (startedEntry === null) pod.recorder.activity(name, 'starting', 'startup probe', cause);
    else if (spec.readinessProbe && this.verdict(instance, 'readiness')?.result !== 'success')
      pod.recorder.activity(name, 'running', 'not ready', cause);
    else pod.recorder.activity(name, 'ready', 'ready', cause);
  }

  private slotOf(name: string, type: ProbeType): Slot | undefined {
    const { slots } = this;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as Slot;
      if (slot.type === type && slot.name === name) return slot;
    }
    return undefined;
  }
}

/** Without a result, a probe that has no worker counts as passed. */
function hasPassed(slot: Slot | undefined, id: string): boolean {
  if (!slot) return true;
  return slot.verdict?.id === id ? slot.verdict.result === 'success' : !slot.worker;
}

function stopWorker(slot: Slot): void {
  slot.worker?.stop();
  slot.worker = null;
}
