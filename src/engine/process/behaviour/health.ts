import { formatDuration } from '../../../scenario/duration.ts';
import type { HealthCheck } from '../../../scenario/format/behaviour.ts';
import { findContainer } from '../../../scenario/model/containers.ts';
import { pathTo } from '../../../scenario/model/source.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Purpose } from '../contract.ts';
import { isProbe, type ContainerRun } from './container-run.ts';
import type { Calls } from './needs/calls.ts';
import { splitHost } from './needs/mentions.ts';
import type { Gap, Providers } from './needs/providers.ts';

interface HealthAnswer {
  check: HealthCheck | undefined;
  latency: number;
  /** Null when it passes. */
  failure: EntryId | null;
}

function hasCheck({ health }: ContainerRun, key: string | undefined): boolean {
  return health !== undefined && key !== undefined && Object.hasOwn(health, key);
}

/** How the programs of a pod answer, by endpoint and by probe. */
export class Health {
  /** The entry of each period of failure, so that it is recorded once. */
  private recorded: Map<string, EntryId> | undefined = undefined;

  constructor(
    private readonly providers: Providers,
    private readonly calls: Calls,
  ) {}

  /** Wakes the probes at the moments when an answer changes. */
  schedule({ instance, health }: ContainerRun): void {
    if (!health) return;
    const { kernel } = instance;
    for (const { passesAfter = Infinity, failsAfter = Infinity, failsFor = Infinity } of Object.values(health)) {
      for (const delay of [passesAfter, failsAfter, failsAfter + failsFor]) {
        const timer = kernel.context.clock.after(delay, () => kernel.change());
        instance.exit.onSet(() => timer.cancel());
      }
    }
    for (const { follows } of Object.values(health))
      if (follows && !findContainer(kernel.pod.spec, follows)) this.follow(instance, splitHost(follows));
  }

  /** A change in a host is a change in what this pod answers, of which its own callers have to hear. */
  // on demand: calls
  private follow({ kernel, exit }: ContainerRun['instance'], { host, port }: ReturnType<typeof splitHost>): void {
    let lastCause = this.providers.service(host, port)?.cause;
    const review = (): void => {
      const cause = this.providers.service(host, port)?.cause;
      if (cause === lastCause) return;
      lastCause = cause;
      kernel.change();
    };
    exit.onSet(kernel.changed.subscribe(() => kernel.context.clock.soon(review)));
  }

  judge(run: ContainerRun, path: string | undefined, purpose: Purpose | undefined): HealthAnswer {
    const key = hasCheck(run, path) ? path : hasCheck(run, purpose) ? purpose : undefined;
    const check = key === undefined ? undefined : run.health?.[key];
    const latency = check?.latency ?? (isProbe(purpose) ? run.user.values.probeLatency : 0) ?? 0;
    return { check, latency, failure: key && check ? this.failure(run, key, check) : null };
  }

  // on demand: calls
  private failure(run: ContainerRun, key: string, check: HealthCheck): EntryId | null {
    const { instance, name, user } = run;
    const { passesAfter = 0, failsAfter = Infinity, failsFor = Infinity, follows = '' } = check;
    const age = instance.kernel.context.clock.now - run.startedAt;
    const tell = (reason: string, why: string, cause: EntryId, gap?: Gap): EntryId => {
      const id = `${instance.launch.cause} ${key} ${why} ${cause}`;
      const path = user.values.health?.[key] && user.paths.health ? pathTo(user.paths.health, key) : undefined;
      const text = `${key.startsWith('/') ? key : `The ${key} check`} of ${name} fails ${reason}.`;
      const data = {
        check: key,
        why,
        follows,
        basis: path ? 'user' : 'image',
        ...(gap?.service && { service: gap.service }),
      };
      const entry = this.recorded?.get(id) ?? instance.record('health-failing', text, cause, data, path);
      (this.recorded ??= new Map()).set(id, entry);
      return entry;
    };
    if (age < passesAfter) return tell(`for the first ${formatDuration(passesAfter)}`, 'early', instance.launch.cause);
    if (age >= failsAfter && age < failsAfter + failsFor)
      return tell(`from ${formatDuration(failsAfter)} after the start`, 'late', instance.launch.cause);
    if (!follows) return null;
    const target = findContainer(instance.kernel.pod.spec, follows) ? undefined : splitHost(follows);
    const gap = target ? this.providers.service(target.host, target.port) : this.providers.container(follows);
    if (!gap) return null;
    const entry = tell(
      `because it checks ${follows}, which is down`,
      'follows',
      gap.cause ?? instance.launch.cause,
      gap,
    );
    if (target) this.calls.noticeFailure(run, { ...target, origin: 'follows' }, entry);
    return entry;
  }
}
