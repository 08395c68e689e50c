import { appsOf, kindOf, PROBE_TYPES, probeOf, sidecarsOf } from '../../../scenario/model/containers.ts';
import type { ProbeType } from '../../../scenario/model/pod.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { ContainerStatus } from '../../../trace/status.ts';
import { showRunning } from '../instances.ts';
import type { Instance } from '../runtime.ts';
import type { Worker } from '../site.ts';
import { ProbeWorker } from './worker.ts';

export type ProbeResult = 'success' | 'failure' | 'unknown';

export interface Verdict {
  result: ProbeResult;
  cause: EntryId;
}

/** A pod's probe workers and their cached results. Mirrors prober/prober_manager.go. */
export class ProbeManager {
  private readonly workers = new Map<string, ProbeWorker>();
  /** Workers of apps that have ended for good. The kubelet would make them anew, only for them to end again. */
  private readonly retired = new Set<string>();
  private readonly verdicts = new Map<string, Verdict>();

  constructor(private readonly worker: Worker) {}

  /** Creates the workers, whose ticks count from this moment. Like `AddPod`, it gives up at the first that exists. */
  addWorkers(): void {
    const { spec } = this.worker;
    for (const container of [...appsOf(spec), ...sidecarsOf(spec)]) {
      for (const type of PROBE_TYPES) {
        const probe = probeOf(container, type);
        const key = `${type} ${container.name}`;
        if (this.workers.has(key)) return;
        if (!probe || (this.retired.has(key) && !this.worker.runtime.running(container.name))) continue;
        const created = new ProbeWorker(this.worker, container.name, type, probe);
        this.workers.set(key, created);
        created.fiber.result.onSet(() => {
          this.stopWorker(key);
          if (kindOf(spec, container.name) === 'app') this.retired.add(key);
        });
      }
    }
  }

  /** At the start of termination. The workers of sidecars go on, though nothing acts on their results. */
  stopLivenessAndStartup(): void {
    for (const { name } of appsOf(this.worker.spec)) {
      this.stopWorker(`liveness ${name}`);
      this.stopWorker(`startup ${name}`);
    }
  }

  stopAll(): void {
    for (const key of this.workers.keys()) this.stopWorker(key);
  }

  verdict({ id }: Instance, type: ProbeType): Verdict | undefined {
    return this.verdicts.get(`${type} ${id}`);
  }

  forget({ id }: Instance, type: ProbeType): void {
    this.verdicts.delete(`${type} ${id}`);
  }

  /** Caches a result and, if it is news, tells the status manager and the pod worker. */
  store(instance: Instance, type: ProbeType, result: ProbeResult, explain: () => EntryId): void {
    if (this.verdict(instance, type)?.result === result) return;
    const { worker } = this;
    const cause = explain();
    this.verdicts.set(`${type} ${instance.id}`, { result, cause });
    if (type === 'liveness') {
      if (result === 'failure') worker.trigger(cause);
      return;
    }
    if (type === 'startup' && result === 'success') instance.startedEntry = cause;
    showRunning(worker, instance, cause);
    worker.status.setContainerFlag(instance.id, type === 'startup' ? 'started' : 'ready', result === 'success', cause);
    worker.trigger(cause);
  }

  /** Sets `started` and `ready` in a new status. Returns whether that made a readiness worker probe out of turn. */
  updateStatus(status: ContainerStatus): boolean {
    const { name, state, containerID = '' } = status;
    const kind = kindOf(this.worker.spec, name);
    const startup = this.verdicts.get(`startup ${containerID}`);
    status.started =
      state.running !== undefined && (startup ? startup.result === 'success' : !this.workers.has(`startup ${name}`));
    status.ready = kind === 'init' && state.terminated?.exitCode === 0;
    if (!status.started || kind === 'init' || kind === 'ephemeral') return false;
    const readiness = this.workers.get(`readiness ${name}`);
    status.ready = !readiness || this.verdicts.get(`readiness ${containerID}`)?.result === 'success';
    if (!status.ready) readiness?.ticker.trigger();
    return !status.ready;
  }

  private stopWorker(key: string): void {
    this.workers.get(key)?.stop();
    this.workers.delete(key);
  }
}
