import type { Container } from '../../scenario/model/pod.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { Notifier } from '../clock/task.ts';
import type { Context } from '../context.ts';
import { PodBehaviours } from './behaviour/behaviours.ts';
import { SIDECAR_PROFILES } from './behaviour/profiles/sidecars.ts'; // on demand: injectors
import type { Answer, CreateWorld, Launch, Outside, PodView, PodWorld, Request } from './contract.ts';
import { type DataKind, dataOf, environmentError, expandReferences, userError } from './kernel/environment.ts';
import { type Behaviours, Kernel } from './kernel/kernel.ts';
import { startContainer } from './kernel/runtime.ts';
import { USERLAND } from './userland.ts'; // on demand: shell

const createBehaviours = (kernel: Kernel): Behaviours => new PodBehaviours(kernel, SIDECAR_PROFILES);

class World implements PodWorld {
  readonly changed: Notifier;
  private readonly kernel: Kernel;

  constructor(
    context: Context,
    private readonly pod: PodView,
    private readonly outside: Outside,
  ) {
    this.kernel = new Kernel(context, pod, outside, USERLAND, createBehaviours);
    this.changed = this.kernel.changed;
  }

  configError(container: Container): string | null {
    const { kernel, pod } = this;
    return (
      environmentError(kernel, container) ?? userError(pod, container, kernel.behaviours.imageOf(container).runsAsRoot)
    );
  }

  dataOf(kind: DataKind, name: string): ReturnType<PodWorld['dataOf']> {
    return dataOf(this.kernel, kind, name);
  }

  expand(text: string, variables: ReadonlyMap<string, string>): string {
    return expandReferences(text, variables);
  }

  hangingMount(container: Container): string | null {
    return this.kernel.behaviours.hangingMount?.(container) ?? null;
  }

  start(launch: Launch): ReturnType<PodWorld['start']> {
    return startContainer(this.kernel, launch);
  }

  request({ protocol, host, port, path, method, payload, isTls, purpose }: Request, cause: EntryId): Answer {
    const call = { protocol, host: host || this.pod.ip, port, path, method, payload, isTls, purpose, cause };
    return this.kernel.network.connect(null, call);
  }

  firstPortOf(container: string): number | undefined {
    return this.kernel.network.firstPorts.get(container);
  }

  resetNetwork(): void {
    this.kernel.behaviours.resetNetwork?.();
  }

  reboot(): void {
    this.kernel.volumes.loseMemory();
    this.kernel.behaviours.remount?.();
  }

  finish(): void {
    this.kernel.finish();
    this.outside.close();
  }
}

export const createWorld: CreateWorld = (context, pod, outside) => new World(context, pod, outside);
