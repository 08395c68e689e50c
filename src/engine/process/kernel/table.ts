import { LimitExceeded } from '../../context.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';

/** The runtime's own threads use up the numbers before it. */
const FIRST_CHILD = 7;
const MAX_PROCESSES = 512;

/** What the table needs to know of a process. */
interface TableEntry {
  readonly pid: number;
  readonly isMain: boolean;
  readonly session: { purpose: string };
  readonly instance: { container: { name: string }; path: SourcePath | null };
}

/** A PID namespace. It hands out the lowest free number, so that skipping a loop's passes changes no later PID. */
export class ProcessTable<Process extends TableEntry> {
  /** By PID. */
  private live: readonly Process[] = [];
  private kept: Set<number> | undefined = undefined;
  private refusals = 0;
  private watches: Map<string, (proc: Process) => boolean> | undefined = undefined;

  constructor(
    private readonly kernel: { change(): void },
    /** With `shareProcessNamespace`, the sandbox's pause process is PID 1. */
    readonly isShared: boolean,
  ) {}

  /** The numbers of ended jobs that a script may still ask about. */
  get reserved(): Set<number> {
    return (this.kept ??= new Set());
  }

  /** Whether the table is too full for another process. A fork bomb, which asks again and again, ends the run. */
  refusesFork({ instance }: Process): boolean {
    if (this.live.length < MAX_PROCESSES) return false;
    if (++this.refusals <= MAX_PROCESSES) return true;
    throw new LimitExceeded(
      `${instance.container.name} keeps starting processes past the limit of ${MAX_PROCESSES} at a time.`,
      instance.path,
    );
  }

  add(proc: Process): number {
    let pid = proc.isMain && !this.isShared ? 1 : FIRST_CHILD;
    const { live, kept } = this;
    let place = 0;
    for (; ; pid++) {
      while (place < live.length && (live[place] as Process).pid < pid) place++;
      if (live[place]?.pid !== pid && !kept?.has(pid)) break;
    }
    this.live = live.length === 0 ? [proc] : live.toSpliced(place, 0, proc);
    this.announce(proc);
    return pid;
  }

  remove(proc: Process): void {
    this.live = this.live.filter((other) => other !== proc);
    this.announce(proc);
  }

  all(): readonly Process[] {
    return this.live;
  }

  /** The processes that match. From now on their coming and going is a change of the pod; that of others is not. */
  watch(key: string, matches: (proc: Process) => boolean): Process[] {
    (this.watches ??= new Map()).set(key, matches);
    if (this.watches.size > MAX_PROCESSES) this.watches = new Map([['all', () => true]]);
    return this.all().filter(matches);
  }

  announce(proc: Process): void {
    // A probe that lists processes must not be woken by its own.
    if (!this.watches || /^(startup|readiness|liveness)$/.test(proc.session.purpose)) return;
    for (const matches of this.watches.values()) if (matches(proc)) return this.kernel.change();
  }
}
