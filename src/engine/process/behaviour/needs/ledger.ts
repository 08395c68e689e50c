import type { Entry, EntryId } from '../../../../trace/entry.ts';
import type { Need } from '../../../../trace/pod.ts';
import type { SmallMap } from '../../../small-map.ts';
import type { UnmetNeed } from '../../contract.ts';
import type { Calls } from './calls.ts';
import type { Kernel, Process } from '../../kernel/kernel.ts';
import type { Phase } from '../profiles/profile.ts';
import type { ContainerRun } from '../container-run.ts';
import type { PlannedNeed } from './infer.ts';
import type { Gap, Providers } from './providers.ts';

interface Account {
  planned: PlannedNeed;
  need: Need;
  open: Need['violations'][number] | undefined;
  /** Set while the program fails requests for want of it. */
  unmet?: UnmetNeed | undefined;
  /** The run that has had it. */
  metIn: ContainerRun | undefined;
}

const TIMES: Record<Phase, string> = { start: 'at start', running: 'while it runs', stop: 'while it stops' };
const REACTIONS: Record<Need['without'], string> = {
  crash: 'It crashes.',
  retry: 'It keeps trying.',
  hang: 'It hangs.',
};
const MAX_VIOLATIONS = 200;

function nameOf({ kind, what }: Need): string {
  return kind === 'network' ? `the network path through ${what}` : kind === 'service' ? what : `${kind} ${what}`;
}

function dataOf({ need, planned }: Account, when: Phase): Entry['data'] {
  const { kind, what, provider, without, basis } = need;
  return { kind, what, provider: provider ?? '', when, without, basis, mode: planned.mode };
}

/** Watches the needs of one pod, writes their violations into its trace, and makes programs do without. */
export class Ledger {
  private readonly accounts: Account[] = [];
  private isDue = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly runs: SmallMap<string, ContainerRun>,
    private readonly providers: Providers,
    private readonly calls: Calls,
  ) {}

  /** Those that it already has are skipped. */
  adopt(needs: readonly PlannedNeed[]): void {
    const { context, pod, changed } = this.kernel;
    for (const planned of needs) {
      const { mode, path, port, ...rest } = planned;
      if (this.find(rest.container, rest.kind, rest.what).some(({ need }) => need.without === rest.without)) continue;
      if (this.accounts.length === 0) changed.subscribe(() => this.reviewSoon());
      const need = { ...rest, source: path && context.scenario.locate(path), violations: [] };
      pod.recorder.add('needs', need);
      this.accounts.push({ planned, need, open: undefined, metIn: undefined });
    }
  }

  /** Brings a run's needs up to date, and returns the entry of one that it is retrying. */
  review(run: ContainerRun): EntryId | null {
    if (this.accounts.length === 0) return null;
    let heldBy: EntryId | null = null;
    for (const account of this.accounts) {
      const { need, planned } = account;
      if (need.container !== run.name || planned.mode === 'drawn') continue;
      if (planned.mode === 'observed') {
        if (account.open && (!run.isAlive || !this.providers.gapOf(run, planned))) this.close(account, run);
        continue;
      }
      const hasBegun = run.program !== undefined || run.plan.mains.length === 0;
      const gap = run.isAlive && hasBegun && need.when.includes(run.phase) ? this.providers.gapOf(run, planned) : null;
      if (!gap) this.close(account, run);
      else if (!account.open || (run.phase === 'stop' && account.open.when !== 'stop'))
        this.violate(account, run, gap, run.phase);
      if (planned.mode !== 'enforced' || need.without !== 'retry') continue;
      heldBy ??= account.open?.entry ?? null;
      const wasUnmet = account.unmet !== undefined;
      const { workload } = this.kernel.pod;
      account.unmet = gap ? Object.assign(account.unmet ?? { workload }, { behind: gap.behind }) : undefined;
      // Its callers get other answers from now on.
      if (wasUnmet !== (gap !== null)) this.kernel.change();
    }
    return heldBy;
  }

  /** The need that a container was retrying at its last review. Callers go by this, so no call leads to another. */
  retrying(container: string): { cause: EntryId; unmetNeed: UnmetNeed } | undefined {
    const { open, unmet } = this.accounts.find((one) => one.unmet && one.need.container === container) ?? {};
    return open && unmet && { cause: open.entry, unmetNeed: unmet };
  }

  /** A script has asked for something. Returns the entry that tells why it did not get it. */
  observe(proc: Process, kind: Need['kind'], what: string, isMet: boolean): EntryId | null {
    const run = this.runs.get(proc.instance.container.name);
    const account = this.find(proc.instance.container.name, kind, what).find(
      ({ planned }) => planned.mode === 'observed',
    );
    const { purpose } = proc.session;
    if (!run || !account || (purpose !== 'main' && purpose !== 'postStart' && purpose !== 'preStop')) return null;
    const gap = isMet ? null : this.providers.gapOf(run, account.planned);
    if (isMet) account.metIn = run;
    const phase = purpose === 'preStop' || run.isSignalled ? 'stop' : account.metIn === run ? 'running' : 'start';
    if (gap && !account.open) this.violate(account, run, gap, phase);
    return gap && (account.open?.entry ?? null);
  }

  /** A container cannot even be created, because the one that serves its volume has not started. */
  // on demand: calls
  block(container: string, volume: string): void {
    const { context, pod } = this.kernel;
    for (const account of this.find(container, 'volume', volume)) {
      const { need, planned, open } = account;
      if (open) continue;
      const text = `${container} needs ${nameOf(need)} to be created at all, but ${need.provider}, which serves it, has not started.`;
      const data = dataOf(account, 'start');
      const cause = pod.createdEntry;
      this.open(
        account,
        'start',
        context.record({ rule: 'need-unmet', text, cause, pod: pod.index, container, path: planned.path, data }),
      );
    }
  }

  private open(account: Account, when: Phase, entry: EntryId): void {
    const { seconds } = this.kernel.context;
    if (account.open) account.open.to = seconds;
    account.open = { from: seconds, to: null, when, entry };
    if (account.need.violations.length < MAX_VIOLATIONS) account.need.violations.push(account.open);
  }

  private find(container: string, kind: Need['kind'], what: string): Account[] {
    return this.accounts.filter(({ need }) => need.container === container && need.kind === kind && need.what === what);
  }

  /** Waits for the change to be complete, since a crash is a change too. */
  // on demand: calls
  private reviewSoon(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.kernel.context.clock.soon(() => {
      this.isDue = false;
      for (const run of this.runs.values()) this.review(run);
    });
  }

  // on demand: calls
  private close(account: Account, run: ContainerRun): void {
    const { open, need, planned } = account;
    if (!open) return;
    open.to = this.kernel.context.seconds;
    account.open = undefined;
    if (!run.isAlive || this.providers.gapOf(run, planned)) return;
    const entry = run.instance.record(
      'need-met',
      `${run.name} no longer lacks ${nameOf(need)}.`,
      open.entry,
      { kind: need.kind, what: need.what },
      planned.path,
    );
    if (run.program && planned.mode === 'enforced') run.program.proc.cause = entry;
  }

  // on demand: calls
  private violate(account: Account, run: ContainerRun, gap: Gap, when: Phase): void {
    const { need, planned } = account;
    const { without, basis } = need;
    const { instance, program } = run;
    const isEnforced = planned.mode === 'enforced';
    const reaction = isEnforced
      ? ` ${REACTIONS[without]}`
      : basis === 'assumed'
        ? ' It is played on as if it could do without.'
        : '';
    const text = `${run.name} ${basis === 'assumed' ? 'is assumed to need' : 'needs'} ${nameOf(need)} ${TIMES[when]}, but ${gap.reason}.${reaction}`;
    const entry = instance.record(
      'need-unmet',
      text,
      gap.cause ?? instance.launch.cause,
      { ...dataOf(account, when), ...(gap.service && { service: gap.service }) },
      planned.path,
    );
    this.open(account, when, entry);
    if (isEnforced && need.kind === 'service')
      this.calls.noticeFailure(run, { host: need.what, port: planned.port, origin: 'need' }, entry);
    if (isEnforced && without === 'crash') program?.fail(entry);
    if (isEnforced && without === 'hang') instance.setFrozen(true, entry);
  }
}
