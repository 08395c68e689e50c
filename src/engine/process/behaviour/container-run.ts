import { formatDuration } from '../../../scenario/duration.ts';
import type { Behaviour, HealthCheck } from '../../../scenario/format/behaviour.ts';
import { isSidecar } from '../../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../../scenario/model/pod.ts';
import { appended } from '../../../scenario/plain.ts';
import { parseQuantity, writeQuantity } from '../../../scenario/quantity.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Basis, RunProcess } from '../../../trace/pod.ts';
import { anyOf, Latch, sleep, sleepUntil, type Task } from '../../clock/task.ts';
import type { Purpose } from '../contract.ts';
import { newFile } from '../files/nodes.ts';
import { create, locate } from '../files/operations.ts'; // on demand: profiles
import {
  type ContainerInstance,
  Process,
  type Program,
  quoteCommand,
  runProgram,
  type SignalHandler,
} from '../kernel/kernel.ts';
import type { Call, Listener, Reply } from '../kernel/network.ts';
import { behaviourOf, type ContainerPlan, describesStartup, type UserBehaviour } from './plan.ts';
import { pathOf, type Phase, type ProgramProfile, type RunningProgram } from './profiles/profile.ts';
import type { Role } from './role.ts';

type AlwaysSet =
  | 'startup'
  | 'ports'
  | 'bind'
  | 'runsFor'
  | 'exitCode'
  | 'shutdown'
  | 'shutdownExitCode'
  | 'servesAfterSignal'
  | 'drains'
  | 'handles';
export type BehaviourValues = Behaviour & { [Key in AlwaysSet]-?: NonNullable<Behaviour[Key]> };

/** What a program does, with the basis of each value. */
interface EffectiveBehaviour {
  values: BehaviourValues;
  basisOf(key: keyof Behaviour): Basis;
}

const TASK_MS = 5000;

/** What a program is assumed to do when nothing is known about it. */
const ASSUMED: BehaviourValues = {
  startup: 2000,
  ports: [],
  bind: '0.0.0.0',
  runsFor: 'forever',
  exitCode: 0,
  shutdown: 1000,
  shutdownExitCode: 0,
  servesAfterSignal: 0,
  drains: true,
  handles: ['SIGTERM', 'SIGINT'],
};

/** Scenario values override the program's profile, which overrides the manifest's ports and the assumptions. */
export function effectiveBehaviour(
  { role, ports }: { role: Role; ports: number[] },
  profile: ProgramProfile | undefined,
  user: Behaviour,
): EffectiveBehaviour {
  const sure = profile?.sure ?? {};
  const isTask = role.isTask || user.exitCode !== undefined;
  // A task that is slow to start still has its work to do.
  const runsFor = isTask ? Math.max(TASK_MS, (user.startup ?? 0) + TASK_MS - ASSUMED.startup) : 'forever';
  const values = Object.assign({}, ASSUMED, { runsFor }, profile?.typical, { ports }, sure, user) as BehaviourValues;
  if (user.exitCode !== undefined && user.runsFor === undefined && values.runsFor === 'forever')
    values.runsFor = runsFor;
  if (user.shutdown === undefined) values.shutdown = Math.max(values.shutdown, user.servesAfterSignal ?? 0);
  values.health = { ...sure.health, ...user.health };
  return {
    values,
    basisOf(key) {
      if (user[key] !== undefined) return 'user';
      return sure[key] === undefined ? 'assumed' : 'image';
    },
  };
}

/** The behaviour of a container that runs only a script: nothing but the Scenario's values and its ports. */
// on demand: settings
function overlayBehaviour(
  { hasHiddenServer, ports }: { hasHiddenServer: boolean; ports: number[] },
  user: Behaviour,
): EffectiveBehaviour {
  const stops = [user.shutdown, user.shutdownExitCode, user.servesAfterSignal, user.drains].some(
    (value) => value !== undefined,
  );
  const shutdown = Math.max(ASSUMED.shutdown, user.servesAfterSignal ?? 0);
  const values = {
    ...ASSUMED,
    ...(hasHiddenServer ? { ports } : { startup: 0 }),
    shutdown,
    handles: stops ? ASSUMED.handles : [],
    ...user,
  } as BehaviourValues;
  return { values, basisOf: (key) => (user[key] === undefined ? 'assumed' : 'user') };
}

/** In cores: the lower of the container's limit and the pod's, or Infinity. */
export function cpuLimitOf(pod: PodSpec, container: Container): number {
  return Math.min(...[pod, container].map((one) => parseQuantity(one.resources?.limits?.cpu ?? 0) || Infinity));
}

const QUALIFIERS = { assumed: ' (assumed)', user: ', as the scenario says', image: '', manifest: '' } as const;

/** A program whose code is not simulated. It starts, serves or works, and stops as its behaviour says. */
class ModelledProgram implements RunningProgram {
  phase: Phase = 'start';
  isServing = false;
  isDrained = false;
  /** Set once what it needs at start is there. */
  readonly begun = new Latch();
  /** Set for the container's own program. */
  lead: Pick<ContainerRun, 'isRetrying'> | undefined = undefined;
  private values: BehaviourValues;
  private listeners: Listener[] = [];
  /** How it was told to stop. */
  private stoppedBy: string | null = null;
  private readonly failed = new Latch();
  /** Set when it is told to stop, or fails. */
  private readonly disturbed = new Latch();
  readonly summary: NonNullable<RunProcess['programs']>[number];

  constructor(
    readonly proc: Process,
    private readonly behaviour: EffectiveBehaviour,
    readonly profile?: ProgramProfile,
  ) {
    this.values = behaviour.values;
    this.summary = { name: proc.name, end: null };
    this.handle(this.values.handles);
    if (profile?.abortsOn) this.handle(profile.abortsOn);
    this.values.ignores?.forEach((signal) => proc.handlers.set(signal, 'ignore'));
    proc.exit.onSet(() => this.setServing(false));
  }

  handle(signals: readonly string[]): void {
    for (const signal of signals) this.proc.handlers.set(signal, this.onSignal);
  }

  *run(): Task<number> {
    const { proc, values } = this;
    const { clock } = proc.kernel.context;
    const runsFor = values.runsFor === 'forever' ? Infinity : values.runsFor;
    proc.isEndless = runsFor >= 3_600_000;
    this.profile?.admin?.forEach(({ port, loopback }) => this.listen(port, loopback, true));
    yield* this.pause(0, this.disturbed);
    this.begun.set();
    const began = clock.now;
    const deadline = this.behaviour.basisOf('runsFor') === 'user' ? began + runsFor : Infinity;
    if (values.startupCpu) yield* this.spendCpu(values.startupCpu, deadline);
    const startup = Math.max(values.startup, clock.now - began);
    // A task whose length is only assumed still has its work to do after a slow start.
    const length = deadline === Infinity ? runsFor + startup - values.startup : runsFor;
    yield* this.pause(began + Math.min(startup, length) - clock.now, this.disturbed);
    if (!this.disturbed.isSet && startup < length) this.comeUp(startup);
    yield* this.pause(began + length - clock.now, this.disturbed);
    if (!this.disturbed.isSet) return this.finish(length);
    if (!this.failed.isSet) yield* this.shutDown();
    return this.failed.isSet ? 1 : this.values.shutdownExitCode;
  }

  private readonly onSignal: SignalHandler = (cause, signal) => this.stop(signal, cause);

  stop(how: string, cause: EntryId): void {
    if (this.stoppedBy !== null) return;
    const { proc, behaviour } = this;
    if (this.profile?.withholdsSignal && behaviour.basisOf('handles') !== 'user') return this.abandon(how, cause);
    const isAbort = how !== 'quit' && this.profile?.abortsOn?.includes(how);
    const differences = isAbort ? { shutdown: 0 } : this.profile?.stop?.(this, how);
    const isUnstated = ([key]: [string, unknown]): boolean =>
      behaviour.basisOf(key as keyof BehaviourValues) !== 'user';
    if (differences)
      this.values = { ...this.values, ...Object.fromEntries(Object.entries(differences).filter(isUnstated)) };
    const { servesAfterSignal, drains } = this.values;
    const basis = behaviour.basisOf('shutdown');
    const { traffic } = proc.kernel.context.scenario.settings;
    const request = Math.min(
      typeof traffic === 'object' ? (traffic.duration ?? 0) : 0,
      this.profile?.awaitsRequests ?? 0,
    );
    if (drains && request > 0 && basis !== 'user')
      this.values = { ...this.values, shutdown: Math.max(this.values.shutdown, servesAfterSignal + request) };
    const { shutdown } = this.values;
    const lingers = this.profile?.lingers?.(this, how) ?? false;
    const plan = lingers
      ? 'but goes on: it waits for work that has not ended'
      : `and shuts down, which takes ${formatDuration(shutdown)}${QUALIFIERS[basis]}`;
    const text = `${proc.name} ${how === 'quit' ? 'is told to quit' : `takes ${how}`} ${plan}.`;
    const data = {
      how,
      shutdown: shutdown / 1000,
      serves: Math.min(shutdown, servesAfterSignal) / 1000,
      lingers,
      basis,
    };
    proc.cause = proc.instance.record('shutdown-started', text, cause, data);
    proc.instance.drains = proc.instance.run.process.drains = drains;
    this.phase = 'stop';
    this.stoppedBy = how;
    this.disturbed.set();
    proc.kernel.change();
  }

  /** Exits 1 at once. */
  fail(cause: EntryId): void {
    this.proc.blame = cause;
    this.end('error', 'fails, with exit code 1');
    this.failed.set();
    this.disturbed.set();
  }

  quit(call: Call): Partial<Reply> {
    if (this.stoppedBy === null) this.stop('quit', this.recordRequest('quit-requested', call, 'asks it to exit'));
    return {};
  }

  // on demand: profiles
  drain(call: Call, isGraceful: boolean): Partial<Reply> {
    if (this.isDrained) return {};
    this.isDrained = true;
    const effect = isGraceful ? 'it discourages connections, and still accepts them' : 'it closes its listeners';
    const entry = this.recordRequest('drain-started', call, `makes it drain: ${effect}`, { accepts: isGraceful });
    if (!isGraceful) for (const listener of this.listeners) if (listener.port !== call.port) listener.close(entry);
    this.proc.kernel.change();
    return {};
  }

  otherApps(): (ContainerInstance | undefined)[] {
    const { kernel, instance } = this.proc;
    return kernel.pod.spec.containers
      .filter(({ name }) => name !== instance.container.name)
      .map(({ name }) => kernel.instances.get(name));
  }

  /** Waits this long, and then for as long as it is retrying a need, unless `interruption` comes first. */
  private *pause(ms: number, interruption: Latch): Task {
    if (ms > 0 && !interruption.isSet) yield anyOf(sleep(ms), interruption.opened);
    while (!interruption.isSet && this.lead?.isRetrying())
      yield anyOf(this.proc.kernel.changed.next, interruption.opened);
  }

  /** A launcher exits on the signal, and the container's end kills the application that the Scenario describes. */
  // on demand: settings
  private abandon(signal: string, cause: EntryId): void {
    const { proc, profile } = this;
    const text = `${proc.name} takes ${signal}, but ${profile?.withholdsSignal}. The app is killed with the container.`;
    const data = { signal, program: proc.name, shell: proc.instance.image.shell ?? '', child: '', pid1: 'launcher' };
    proc.cause = proc.instance.record('signal-ignored', text, cause, data);
    proc.instance.drains = proc.instance.run.process.drains = false;
    this.fail(proc.cause);
  }

  /** Waits until the container's CPU limit has allowed this much CPU time. A resize changes the pace from then on. */
  // on demand: settings
  private *spendCpu(total: number, deadline: number): Task {
    const { instance, kernel, name } = this.proc;
    const { clock } = kernel.context;
    const limitNow = (): number => cpuLimitOf(kernel.pod.spec, instance.launch.current());
    const floor = clock.now + this.values.startup;
    for (let left = total; left > 0 && !this.disturbed.isSet && clock.now < deadline;) {
      const since = clock.now;
      const cores = limitNow();
      const takes = Math.ceil(left / cores);
      if (since + takes > floor || left < total) {
        const need = `${formatDuration(Math.round(left))} ${left < total ? 'more ' : ''}of CPU time to start`;
        const pace =
          cores === Infinity
            ? 'No limit holds it back now'
            : `Under its limit of ${writeQuantity('cpu', cores)} that takes ${formatDuration(Math.round(left))} ÷ ${cores} = ${formatDuration(takes)}`;
        const data = { cpu: left / 1000, limit: cores === Infinity ? 0 : cores, takes: takes / 1000 };
        const path = kernel.pod.pathOf(instance.container.name, 'resources', 'limits', 'cpu');
        this.proc.cause = instance.record(
          'startup-throttled',
          `${name} needs ${need}. ${pace}.`,
          left < total ? kernel.pod.specEntry : this.proc.cause,
          data,
          path,
        );
      }
      const end = Math.min(since + takes, deadline);
      while (clock.now < end && !this.disturbed.isSet && limitNow() === cores)
        yield anyOf(sleepUntil(end), instance.launch.resized.next, this.disturbed.opened);
      left = clock.now >= since + takes ? 0 : left - (clock.now - since) * cores;
    }
  }

  private comeUp(startup: number): void {
    const { proc, values, behaviour, profile } = this;
    const isThrottled = startup > values.startup;
    const basis = isThrottled ? 'user' : behaviour.basisOf('startup');
    if (startup > 0) {
      const text = `${proc.name} has started up, after ${formatDuration(startup)}${isThrottled ? '' : QUALIFIERS[basis]}.`;
      proc.cause = proc.instance.record('program-started', text, proc.cause, { startup: startup / 1000, basis });
    }
    const isSure = behaviour.basisOf('ports') !== 'assumed';
    for (const port of values.ports) {
      const listener = this.listen(port, values.bind === '127.0.0.1', isSure);
      if (listener) this.listeners = appended(this.listeners, listener);
    }
    if (values.runsFor === 'forever') this.writeFiles();
    this.phase = 'running';
    this.setServing(true);
    const watch = profile?.watch?.(this);
    if (!watch) return;
    const watcher = new Process(proc.instance, proc.session, proc, proc.argv, proc.cause);
    watcher.start(function* () {
      yield* watch;
      return 0;
    });
  }

  /** A port that is only assumed is left to whoever has it. */
  private listen(port: number, loopback: boolean, isSure: boolean): Listener | null {
    const { proc } = this;
    const holder = proc.kernel.network.listenerOn(port);
    if (holder && (!isSure || holder.owner.instance === proc.instance)) return null;
    const listener = proc.kernel.network.listen(proc, port, loopback, (call) => this.profile?.serve?.(this, call));
    if (!listener) this.fail(proc.blame ?? proc.cause);
    return listener;
  }

  private finish(runsFor: number): number {
    const { exitCode } = this.values;
    this.summary.end = 'finished';
    if (exitCode === 0) this.writeFiles();
    const time = `${formatDuration(runsFor)}${QUALIFIERS[this.behaviour.basisOf('runsFor')]}`;
    this.end(
      exitCode === 0 ? 'finished' : 'failed',
      `${exitCode === 0 ? 'has finished' : `fails with exit code ${exitCode}`} after ${time}`,
    );
    return exitCode;
  }

  private *shutDown(): Task {
    const { proc, profile } = this;
    const { shutdown, servesAfterSignal, shutdownExitCode } = this.values;
    const serves = Math.min(shutdown, servesAfterSignal);
    if (serves > 0) yield* this.pause(serves, this.failed);
    while (profile?.lingers?.(this, this.stoppedBy ?? '')) yield proc.kernel.changed.next;
    for (const listener of this.listeners) listener.close(proc.cause);
    this.setServing(false);
    yield* this.pause(shutdown - serves, this.failed);
    if (this.failed.isSet) return;
    this.summary.end = 'shutdown';
    this.end('signal', `has shut down, with exit code ${shutdownExitCode}`);
  }

  private setServing(isServing: boolean): void {
    if (this.isServing === isServing) return;
    this.isServing = isServing;
    this.proc.kernel.change();
  }

  private writeFiles(): void {
    for (const path of this.values.creates ?? []) {
      const place = locate(this.proc, path);
      if (!place.node) create(this.proc, { ...place, isOpaque: true }, { ...newFile('', 0o777), isAssumed: true });
    }
  }

  private end(why: 'finished' | 'failed' | 'signal' | 'error', predicate: string): void {
    const { proc } = this;
    proc.ending = { why, text: `${proc.name} ${predicate}.`, command: quoteCommand(proc.argv) };
  }

  private recordRequest(rule: 'quit-requested' | 'drain-started', call: Call, effect: string, data = {}): EntryId {
    const { instance, name, kernel } = this.proc;
    const by = kernel.context.recorder.containerOf(call.cause) ?? '';
    const sender = /^(preStop|postStart)$/.test(call.purpose) ? `The ${call.purpose} hook of ${by}` : by || 'A client';
    const text = `${sender} calls ${pathOf(call)} on ${name}, which ${effect}.`;
    return instance.record(rule, text, call.cause, { by, purpose: call.purpose, path: pathOf(call), ...data });
  }
}

const MAX_LISTED_PROGRAMS = 50;

/** The keys that describe a program. Given for a container that runs only a script, they make an overlay. */
const PROGRAM_KEYS = [
  'startup',
  'startupCpu',
  'ports',
  'creates',
  'runsFor',
  'exitCode',
  'shutdown',
  'shutdownExitCode',
  'servesAfterSignal',
  'drains',
  'handles',
  'ignores',
  'needs',
] as const;

// The pods of a workload share their plans, and most runs go by the plan alone.
const usualBehaviours = new WeakMap<ContainerPlan, EffectiveBehaviour>();

export function isProbe(purpose: Purpose | 'main' | undefined): boolean {
  return purpose === 'readiness' || purpose === 'liveness' || purpose === 'startup';
}

/** One run of a container: the program that stands for it, and what it does with signals. */
export class ContainerRun {
  readonly name: string;
  readonly startedAt: number;
  /** With this attempt's differences. */
  readonly user: UserBehaviour;
  readonly health: Record<string, HealthCheck> | undefined;
  /** The container's program, or its overlay. */
  program: ModelledProgram | undefined = undefined;
  /** Whether its script runs as written, with a process beside it that behaves as the Scenario says. */
  isOverlaid = false;
  isSignalled = false;
  /** Whether it has run a program that nothing is known about, and that may have written any file. */
  ranUnknownProgram = false;

  /** `needs.review` gives the entry of a need that the run is retrying, or null. */
  constructor(
    readonly instance: ContainerInstance,
    readonly plan: ContainerPlan,
    private readonly needs: { review(run: ContainerRun): EntryId | null },
  ) {
    const { context, pod } = instance.kernel;
    this.name = instance.container.name;
    this.startedAt = context.clock.now;
    this.user = plan.user.values.attempts
      ? behaviourOf(context.scenario, pod.workload, instance.container, instance.launch.attempt)
      : plan.user;
    const usual = plan.profile?.sure.health;
    const own = this.user.values.health;
    this.health = usual && own ? { ...usual, ...own } : (own ?? usual);
  }

  /** Whether it waits for something that it needs. */
  isRetrying(): boolean {
    return this.needs.review(this) !== null;
  }

  get isAlive(): boolean {
    return this.instance.endedBy === null;
  }

  /** A script with no program serves for as long as it runs. */
  get isServing(): boolean {
    if (!this.isAlive || this.instance.frozenBy !== null) return false;
    return this.program ? this.program.isServing : this.plan.mains.length === 0;
  }

  get hasSucceeded(): boolean {
    return this.instance.exit.value?.exitCode === 0;
  }

  get phase(): Phase {
    const { container, launch } = this.instance;
    // Containers that are signalled together must not see each other go first.
    const isNext = launch.isStopping() && !container.lifecycle?.preStop && !isSidecar(container);
    return this.isSignalled || isNext ? 'stop' : (this.program?.phase ?? 'running');
  }

  /** What the runtime starts for the container's command. */
  mainProgram(command: Program): Program {
    const { plan, user, instance } = this;
    const isDescribed = plan.mains.length === 0 && PROGRAM_KEYS.some((key) => user.values[key] !== undefined);
    if (!plan.hasHiddenServer && !isDescribed) return command;
    this.ranUnknownProgram = plan.hasHiddenServer && !describesStartup(user.values);
    instance.run.process.basis = this.ranUnknownProgram ? 'assumed' : 'user';
    return (main, args) => this.runOverlaid(command, main, args);
  }

  /** Plays a program in a process. The Scenario's values apply to the first of the container's main programs alone. */
  play(proc: Process, profile: ProgramProfile | undefined, isMain: boolean): Task<number> {
    const { plan } = this;
    const isLead = isMain && !this.isOverlaid && (!this.program || this.program.proc.exit.isSet);
    // Only the plan knows how many volumes the FUSE sidecar has to mount.
    const startup = isMain ? plan.profile?.sure.startup : undefined;
    const timed = profile && startup !== undefined ? { ...profile, sure: { startup, ...profile.sure } } : profile;
    const ports = isMain ? plan.ports : (profile?.typical?.ports ?? []);
    const isUsual = isLead && timed === plan.profile && this.user === plan.user;
    const behaviour =
      (isUsual && usualBehaviours.get(plan)) ||
      effectiveBehaviour({ role: plan.role, ports }, timed, isLead ? this.user.values : {});
    if (isUsual) usualBehaviours.set(plan, behaviour);
    const program = new ModelledProgram(proc, behaviour, profile);
    const { process } = proc.instance.run;
    const listed = process.programs ?? [];
    if (listed.length < MAX_LISTED_PROGRAMS) process.programs = appended(listed, program.summary);
    if (isLead) this.adopt(program);
    return program.run();
  }

  /** Gives a signal from outside to the overlay, if that handles or ignores it. Returns whether it did. */
  interceptSignal(signal: string, cause: EntryId): boolean {
    const { name, instance } = this;
    this.isSignalled ||= instance.launch.isStopping();
    const handler = this.isOverlaid ? this.program?.proc.handlers.get(signal) : undefined;
    if (handler === undefined) return false;
    const text = `${name} ignores ${signal}, as the scenario says.`;
    if (handler === 'ignore') instance.record('signal-discarded', text, cause, { signal, program: name });
    else handler(cause, signal);
    return true;
  }

  private adopt(program: ModelledProgram): void {
    this.program = program;
    program.lead = this;
  }

  // on demand: settings
  private *runOverlaid(script: Program, main: Process, args: string[]): Task<number> {
    const { runsFor, exitCode, handles, ignores = [] } = this.user.values;
    const beside = new Process(this.instance, main.session, main, [this.name], main.cause);
    const program = new ModelledProgram(beside, overlayBehaviour(this.plan, this.user.values));
    if (runsFor !== undefined) this.instance.run.process.endless = runsFor === 'forever' || runsFor >= 3_600_000;
    this.isOverlaid = true;
    this.adopt(program);
    beside.exit.onSet((code) => {
      Object.assign(main, { ending: beside.ending, cause: beside.cause, blame: beside.blame });
      main.end(code);
    });
    beside.start(() => program.run());
    yield program.begun.opened;
    const code = yield* runProgram(script, main, args);
    if (program.phase === 'stop') return yield* main.waitFor(beside);
    if (code !== 0 || this.isSignalled) return code;
    if (runsFor === undefined) {
      const text = `The script ends with exit code ${exitCode}, as the scenario says.`;
      if (exitCode) main.ending = { why: 'failed', text, command: '' };
      return exitCode ?? code;
    }
    // The script is over, so the overlay is the container's program for the rest of the run.
    if (!handles && !ignores.includes('SIGTERM')) program.handle(['SIGTERM']);
    return yield* main.waitFor(beside);
  }
}
