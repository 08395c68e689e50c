import type { EntryId } from '../../../../trace/entry.ts';
import type { Need } from '../../../../trace/pod.ts';
import type { SmallMap } from '../../../small-map.ts';
import type { Answer, Backend, UnmetNeed } from '../../contract.ts';
import { locate } from '../../files/operations.ts'; // on demand: profiles
import type { Kernel } from '../../kernel/kernel.ts';
import type { FuseMounts } from '../fuse.ts';
import type { ActiveMesh } from '../layout.ts';
import type { ContainerRun } from '../container-run.ts';

/** Why something is not there. */
export interface Gap {
  /** A clause, such as `proxy has not started`. */
  reason: string;
  cause: EntryId | null;
  /** The Service of the text that is wanting. */
  service?: string | null;
  /** Set when its pods fail for a need of their own. */
  behind?: UnmetNeed | undefined;
}

/** What became of a request that a pod got, as a clause. */
// on demand: calls
export function describeFailure({ name, port }: Backend, { outcome, status, error }: Answer): string {
  if (outcome === 'answered') return `${name} answers with status ${status}`;
  if (outcome === 'refused') return error ? `${name} cannot be reached` : `${name} does not listen on port ${port}`;
  return `${name} gives no answer`;
}

/** Tells whether what containers need is there now. Each answer is null when it is. */
export class Providers {
  mesh: ActiveMesh | undefined = undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly runs: SmallMap<string, ContainerRun>,
    private readonly mounts: FuseMounts,
  ) {}

  // on demand: calls
  gapOf(
    run: ContainerRun,
    { kind, what, provider, port }: Pick<Need, 'kind' | 'what' | 'provider'> & { port?: number | undefined },
  ): Gap | null {
    if (kind === 'service') return this.service(what, port);
    if (kind === 'port') return this.port(Number(what), provider);
    if (kind === 'file') return this.file(run, what, provider);
    if (kind === 'volume') return this.volume(what, provider);
    return provider === this.mesh?.proxy.container.name
      ? this.port(this.mesh.redirect.outbound, provider)
      : this.container(what);
  }

  /** A Service is there while one of its endpoints serves, since a client that tries again gets through. */
  // on demand: calls
  service(host: string, port?: number): Gap | null {
    const { kernel } = this;
    if (kernel.network.isLocal(host)) return null;
    const { service, backends, failure } = kernel.watchOutside().route(host, port);
    let gap: Gap | null = failure && { reason: failure.reason, cause: failure.cause, service };
    for (const backend of backends) {
      const answer = backend.request({ protocol: 'http', purpose: 'traffic' }, kernel.pod.createdEntry);
      const { outcome, status, cause, unmetNeed } = answer;
      // A server that hangs up on HTTP speaks something else.
      if (outcome === 'reset' || (outcome === 'answered' && status < 500) || this.waitsForUs(unmetNeed)) return null;
      gap ??= { reason: describeFailure(backend, answer), cause, service, behind: unmetNeed };
    }
    return gap;
  }

  /** A failure that comes back in a circle is not counted, or it would outlast its first cause. */
  private waitsForUs(need: UnmetNeed | undefined): boolean {
    for (let link = need; link; link = link.behind) if (link.workload === this.kernel.pod.workload) return true;
    return false;
  }

  // on demand: calls
  container(name: string): Gap | null {
    const run = this.runs.get(name);
    if (!run) return { reason: `${name} has not started`, cause: null };
    if (run.isServing) return null;
    const { endedBy, frozenBy, launch } = run.instance;
    if (endedBy !== null) return { reason: `${name} has ended`, cause: endedBy };
    if (frozenBy !== null) return { reason: `${name} hangs`, cause: frozenBy };
    const isStopping = run.program?.phase === 'stop';
    return {
      reason: `${name} is ${isStopping ? 'shutting down' : 'still starting'}`,
      cause: isStopping ? (run.program?.proc.cause ?? null) : launch.cause,
    };
  }

  // on demand: calls
  port(port: number, provider: string | null): Gap | null {
    const owner = this.kernel.network.listenerOn(port)?.owner.instance.container.name;
    const run = this.runs.get(owner ?? '');
    if (run && run.instance.frozenBy === null && (!run.isOverlaid || run.isServing)) return null;
    const name = owner ?? provider;
    return (name === null ? null : this.container(name)) ?? { reason: 'nothing listens on it', cause: null };
  }

  private file(run: ContainerRun, path: string, provider: string | null): Gap | null {
    const { main } = run.instance;
    const place = main && locate(main, path);
    if (!place || place.node || this.kernel.behaviours.assumesFile?.(main, place)) return null;
    const gap = provider === null ? null : this.container(provider);
    return gap ?? { reason: 'it is not there', cause: place.removedBy ?? null };
  }

  private volume(name: string, provider: string | null): Gap | null {
    const { lostBy, isPending } = this.mounts;
    if (this.mounts.has(name))
      return lostBy === null && !isPending
        ? null
        : { reason: isPending ? 'nothing serves it yet' : 'its mount is dead', cause: lostBy };
    const run = this.runs.get(provider ?? '');
    return provider === null || (run?.plan.role.isTask && run.hasSucceeded) ? null : this.container(provider);
  }
}
