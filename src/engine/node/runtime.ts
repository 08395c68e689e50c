import { formatDuration } from '../../scenario/duration.ts';
import type { Container } from '../../scenario/model/pod.ts';
import { mapped } from '../../scenario/plain.ts';
import { parseQuantity } from '../../scenario/quantity.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { TraceRun } from '../../trace/pod.ts';
import type { ContainerState } from '../../trace/status.ts';
import type { Pod } from '../api/pod.ts';
import { invariant } from '../clock/clock.ts';
import { drawName } from '../clock/random.ts';
import { Notifier } from '../clock/task.ts';
import { type ContainerProcess, LOST_EXIT_CODE, type PodWorld } from '../process/contract.ts';
import { SmallMap } from '../small-map.ts';
import type { Faults } from './faults.ts';

const START_ERROR =
  'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process';

export interface Ending {
  at: number;
  exitCode: number;
  reason: string;
  message?: string;
  entry: EntryId;
}

/** One container as the runtime knows it. A restart makes a new one. */
export interface Instance {
  readonly name: string;
  readonly id: string;
  readonly restartCount: number;
  readonly sandbox: number;
  readonly startedAt: number;
  readonly run: TraceRun;
  readonly startEntry: EntryId;
  /** Undefined when the runtime could not start it. */
  readonly process: ContainerProcess | undefined;
  /** What it was created from, with the resources that it has now. */
  spec: Container;
  ending: Ending | null;
  /** What was last seen of it. */
  observed: Observed | undefined;
  /** Whether a kubelet has begun to stop it. */
  isStopping: boolean;
  /** Raised when a resize has changed `spec`. */
  readonly resized: Notifier;
  /** The entry since which others may count on it: its start, postStart's end or its startup probe's success. */
  startedEntry: EntryId | null;
  /** The entry of the decision to restart it. */
  restartEntry: EntryId | undefined;
  backOff: RestartBackOff | undefined;
}

/** What holds a restart, in the words that each retry repeats. */
interface RestartBackOff {
  delay: number;
  entry: EntryId;
  label: string;
  event: string;
  failure: { reason: string; message: string };
}

/** An instance as it was at the last relist. `ending` is null if it was running then. */
export interface Observed {
  readonly instance: Instance;
  readonly ending: Ending | null;
  readonly state: ContainerState;
}

export function observe(instance: Instance): Observed {
  const { ending, observed } = instance;
  if (observed !== undefined && observed.ending === ending) return observed;
  return (instance.observed = { instance, ending, state: stateOf(instance) });
}

function stateOf({ run: { startedAt }, ending }: Instance): ContainerState {
  if (!ending) return { running: { startedAt } };
  const { exitCode, reason, message } = ending;
  const finishedAt = ending.at / 1000;
  return {
    terminated: message
      ? { exitCode, reason, message, startedAt, finishedAt }
      : { exitCode, reason, startedAt, finishedAt },
  };
}

export interface Sandbox {
  readonly attempt: number;
  readonly isReady: boolean;
  /** Its creation, or its loss. */
  readonly entry: EntryId;
}

/** The runtime at one instant. Every decision of a sync reads one snapshot. */
export interface Snapshot {
  readonly sandbox: Sandbox | null;
  /** By container name, newest first. */
  readonly containers: Pick<SmallMap<string, readonly Observed[]>, 'get' | 'size' | 'values'>;
}

export function newestOf(snapshot: Snapshot, name: string): Observed | undefined {
  return snapshot.containers.get(name)?.[0];
}

export function runningIn(snapshot: Snapshot): Instance[] {
  const running: Instance[] = [];
  for (const observed of snapshot.containers.values())
    if (observed[0]?.ending === null) running.push(observed[0].instance);
  return running;
}

export function applyMemoryLimit({ process: running, spec }: Instance): void {
  const limit = spec.resources?.limits?.memory;
  if (limit) running?.setMemoryLimit(parseQuantity(limit) || Infinity);
}

/** The container runtime's side of one pod. It survives a restart of the kubelet. */
export class Runtime {
  readonly changed = new Notifier();
  sandbox: Sandbox | null = null;
  /** What the first sandbox has waited for last: the pod's binding, or a volume. */
  mountedEntry: EntryId;
  /** The entry of the latest change. */
  cause: EntryId | null = null;
  /** Counts the starts and exits, which are the changes that wake a pod worker. */
  transitions = 0;
  private readonly instances = new SmallMap<string, Instance[]>();
  /** Those that `remove` has dropped, or that later ones have pushed out. */
  private dropped: Map<string, Instance> | undefined = undefined;
  private readonly launches = new SmallMap<string, number>();
  private isLosingPower = false;

  constructor(
    readonly pod: Pod,
    readonly world: PodWorld,
    private readonly faults: Faults,
  ) {
    this.mountedEntry = pod.cause;
  }

  newest(name: string): Instance | undefined {
    return this.instances.get(name)?.[0];
  }

  running(name: string): Instance | undefined {
    const newest = this.newest(name);
    return newest?.ending ? undefined : newest;
  }

  /** Finds an instance that a status names, even if it has been removed since. */
  byId(name: string, id: string): Instance | undefined {
    const kept = this.instances.get(name);
    return kept?.[0]?.id === id ? kept[0] : kept?.[1]?.id === id ? kept[1] : this.dropped?.get(id);
  }

  allRunning(): Instance[] {
    return this.instances.map((kept) => kept[0] as Instance).filter(({ ending }) => !ending);
  }

  setSandbox(sandbox: Sandbox): void {
    this.sandbox = sandbox;
    this.transition(sandbox.entry);
  }

  /** Returns false when there is none to kill. */
  killSandbox(cause: EntryId): boolean {
    const { sandbox } = this;
    if (!sandbox?.isReady) return false;
    const text = "The pod's sandbox dies. Its containers cannot go on without it.";
    this.setSandbox({ ...sandbox, isReady: false, entry: this.pod.record({ rule: 'sandbox-lost', text, cause }) });
    return true;
  }

  /** The runtime learns of the containers that it lost only when it starts again, and dates their end then. */
  recover(): void {
    for (const [instance] of this.instances.values()) {
      if (instance?.ending?.reason === 'Unknown')
        instance.ending = { ...instance.ending, at: this.pod.context.clock.now };
    }
  }

  losePower(cause: EntryId): void {
    this.isLosingPower = true;
    for (const instance of this.allRunning())
      instance.process?.terminate({ exitCode: LOST_EXIT_CODE, oomKilled: false, cause });
    this.isLosingPower = false;
    this.killSandbox(cause);
    this.world.reboot();
  }

  /** The runtime's StartContainer. An instance without a process has failed to start. */
  launch(container: Container, restartCount: number, cause: EntryId, because: string | undefined): Instance {
    const { pod, faults } = this;
    const { context } = pod;
    const { name, image } = container;
    invariant(this.sandbox && !this.running(name), 'a container has one run at a time, in a sandbox');
    const attempt = this.launches.get(name) ?? 0;
    this.launches.set(name, attempt + 1);
    const text = `${name} starts${attempt ? ` again (run ${attempt + 1})` : ''}${because ? ` ${because}` : ''}.`;
    const startEntry = pod.record({ rule: 'container-started', text, cause, container: name, data: { attempt } });
    const run: TraceRun = {
      container: name,
      image,
      startedAt: context.seconds,
      signalledAt: null,
      finishedAt: null,
      exitCode: null,
      logs: [],
      attempt,
      reason: null,
      startEntry,
      exitEntry: null,
      stop: null,
      process: { listeners: [], endless: null, basis: 'manifest' },
    };
    pod.recorder.add('runs', run);

    const fault = faults.find('failStart', pod, name);
    const delay = faults.find('slowStart', pod, name)?.by ?? 0;
    const resized = new Notifier();
    const started: ContainerProcess | { startError: string } = fault
      ? { startError: 'error during container init' }
      : this.world.start({
          container,
          run,
          attempt,
          isStopping: () => instance.isStopping,
          current: () => instance.spec,
          resized,
          delay,
          cause: startEntry,
        });
    const instance: Instance = {
      name,
      id: `containerd://${drawName(context.seed, [pod.index, name, attempt], 15, '0123456789abcdef')}`,
      restartCount,
      sandbox: this.sandbox?.attempt ?? 0,
      startedAt: context.clock.now,
      run,
      startEntry,
      process: 'startError' in started ? undefined : started,
      spec: container,
      ending: null,
      observed: undefined,
      restartEntry: undefined,
      backOff: undefined,
      startedEntry: null,
      isStopping: false,
      resized,
    };
    this.add(instance);

    if ('startError' in started) {
      const text = `The runtime cannot start ${name}: ${started.startError}. That counts as exit 128.`;
      const entry = pod.record({
        rule: 'start-failed',
        text,
        cause: fault?.cause ?? startEntry,
        container: name,
        path: pod.pathOf(name, 'command'),
      });
      this.end(instance, {
        at: context.clock.now,
        exitCode: 128,
        reason: 'StartError',
        message: `${START_ERROR}: ${started.startError}: unknown`,
        entry,
      });
      return instance;
    }
    pod.recorder.activity(name, 'starting', container.lifecycle?.postStart ? 'postStart' : 'starting', startEntry);
    applyMemoryLimit(instance);
    started.exit.onSet(({ exitCode, oomKilled, cause: exitCause }) => {
      const reason = oomKilled ? 'OOMKilled' : this.isLosingPower ? 'Unknown' : exitCode ? 'Error' : 'Completed';
      const since =
        run.signalledAt === null
          ? `after running for ${formatDuration(context.clock.now - instance.startedAt)}`
          : `${formatDuration(context.clock.now - run.signalledAt * 1000)} after its stop signal`;
      const text = `${name} ${exitCode === 137 ? 'is killed (exit code 137)' : `exits with code ${exitCode}`}, ${since}.`;
      this.end(instance, {
        at: context.clock.now,
        exitCode,
        reason,
        entry: pod.record({ rule: 'container-exited', text, cause: exitCause, container: name, data: { exitCode } }),
      });
    });
    return instance;
  }

  remove(name: string): void {
    for (const instance of this.instances.get(name) ?? []) this.drop(instance);
    if (this.instances.delete(name)) this.changed.notify();
  }

  snapshot(): Snapshot {
    const containers = new SmallMap<string, Observed[]>();
    this.instances.forEach((instances, name) => containers.set(name, mapped(instances, observe)));
    return { sandbox: this.sandbox, containers };
  }

  /** Completes the pod's trace. */
  finish(): void {
    this.world.finish();
    this.pod.recorder.finish();
  }

  private add(instance: Instance): void {
    // The kubelet's garbage collection keeps one dead instance.
    const kept = this.instances.get(instance.name);
    const previous = kept?.[0];
    if (kept?.[1]) this.drop(kept[1]);
    this.instances.set(instance.name, previous ? [instance, previous] : [instance]);
    this.transition(instance.startEntry);
  }

  private drop(instance: Instance): void {
    (this.dropped ??= new Map()).set(instance.id, instance);
  }

  private end(instance: Instance, ending: Ending): void {
    const { pod } = this;
    const { run } = instance;
    const { exitCode, reason, entry } = ending;
    run.finishedAt = ending.at / 1000;
    run.exitCode = exitCode;
    run.reason = reason;
    run.exitEntry = entry;
    const label = reason === 'Error' || reason === 'Completed' ? `exit ${exitCode}` : reason;
    pod.recorder.activity(instance.name, exitCode === 0 ? 'succeeded' : 'failed', label, entry);
    instance.ending = ending;
    this.transition(entry);
  }

  private transition(cause: EntryId): void {
    this.cause = cause;
    this.transitions++;
    this.changed.notify();
  }
}
