import { writeDuration } from '../../../scenario/duration.ts';
import type { Behaviour } from '../../../scenario/format/behaviour.ts';
import { allContainers } from '../../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../../scenario/model/pod.ts';
import type { SourcePath } from '../../../scenario/model/source.ts';
import { writeQuantity } from '../../../scenario/quantity.ts';
import type { EntryId } from '../../../trace/entry.ts';
import type { Basis, Fact } from '../../../trace/pod.ts';
import { forever, type Task } from '../../clock/task.ts';
import type { Context } from '../../context.ts';
import { SmallMap } from '../../small-map.ts';
import type { Purpose, Usage } from '../contract.ts';
import { isProjected } from '../files/volumes.ts';
import {
  type Behaviours,
  type ContainerInstance,
  type Image,
  type Kernel,
  type Process,
  type Program,
  runProgram,
} from '../kernel/kernel.ts';
import type { Call, Reply } from '../kernel/network.ts';
import { isApplet } from '../kernel/program-names.ts';
import { isUnknown } from '../kernel/unknown.ts';
import { ContainerRun, cpuLimitOf, effectiveBehaviour, isProbe } from './container-run.ts';
import { FuseMounts } from './fuse.ts';
import { Health } from './health.ts';
import { layOut, type PodLayout } from './layout.ts';
import { Calls, inferCalls } from './needs/calls.ts';
import { inferNeeds, type PlannedNeed, writesFile } from './needs/infer.ts';
import { Ledger } from './needs/ledger.ts';
import { Providers } from './needs/providers.ts';
import { type ContainerPlan, describesStartup, planContainer, profileOfCall } from './plan.ts';
import type { ProgramProfile, SidecarProfiles } from './profiles/profile.ts';
import { route } from './routing.ts'; // on demand: probes
import { matchStep } from './script/steps.ts';
import { OomKiller, usageOf } from './usage.ts';

type Key = keyof Behaviour;

/** Each goes on from "It" or "It is assumed that it". `%` stands for the value. */
const PREDICATES: Record<Key, string> = {
  startup: 'answers its probes % after it starts',
  startupCpu: 'needs % of CPU time to start',
  ports: 'listens on the ports %',
  bind: 'listens on the address %',
  creates: 'writes the files %',
  runsFor: 'runs for %',
  exitCode: 'ends with exit code %',
  shutdown: 'exits % after its stop signal',
  shutdownExitCode: 'exits with code % when it is stopped',
  servesAfterSignal: 'accepts connections for % after its stop signal',
  drains: 'finishes open requests when it stops',
  handles: 'shuts down on %',
  ignores: 'ignores %',
  probeLatency: 'takes % to answer a probe',
  health: 'answers by endpoint: %',
  cpu: 'uses % of CPU',
  memory: 'uses % of memory',
  stopSignal: 'is stopped with %',
  shell: 'has % as its shell',
  needs: 'needs %',
  attempts: 'differs in its first runs: %',
};
const DURATIONS =
  /^(startup|startupCpu|runsFor|shutdown|servesAfterSignal|probeLatency|passesAfter|failsAfter|failsFor|latency|every|for)$/;

/** As YAML in flow style. */
function write(key: string, value: unknown, resource = ''): string {
  const unit = key === 'cpu' || key === 'memory' ? key : resource;
  if (Array.isArray(value)) return `[${value.map((item) => write('', item)).join(', ')}]`;
  if (typeof value === 'object')
    return `{${Object.entries(value ?? {})
      .map(([name, item]) => `${name}: ${write(name, item, unit)}`)
      .join(', ')}}`;
  if (typeof value !== 'number') return String(value);
  return DURATIONS.test(key) ? writeDuration(value) : unit ? writeQuantity(unit, value) : String(value);
}

function predicateOf(key: Key, value: string): string {
  if (value === 'forever') return 'runs until it is stopped';
  if (value === 'false') return 'cuts open requests when it stops';
  if (value === 'none') return 'has no shell';
  return value === '[]' && key === 'ports'
    ? 'listens on no port'
    : PREDICATES[key].replace('%', () => value.replace(/^\[(.+)\]$/, '$1'));
}

function programFact(
  name: string,
  profile: ProgramProfile | undefined,
  { imageProfile }: ContainerPlan,
): Omit<Fact, 'source'> {
  const played = profile ? `${name} is played from its profile${imageProfile ? ` (${imageProfile.source})` : ''}.` : '';
  if (profile && !profile.runsUnknownCode) return { key: 'program', value: name, basis: 'image', text: played };
  const text = profile
    ? `${played} The code that it runs is assumed to work, and to handle the stop signal.`
    : `Podscope has no profile of ${name}, so it is assumed to work.`;
  return { key: 'program', value: name, basis: 'assumed', text };
}

/** One fact for each value that is in force for a container. */
function factsOf({ context, pod }: Kernel, plan: ContainerPlan): Fact[] {
  const { container, user, imageProfile, profile, role, image } = plan;
  const main = plan.mains.at(-1);
  const behaviour = effectiveBehaviour(plan, profile, user.values);
  const played: Behaviour = main
    ? {
        ...behaviour.values,
        servesAfterSignal: Math.min(behaviour.values.shutdown, behaviour.values.servesAfterSignal),
      }
    : {};
  if (plan.hasHiddenServer) Object.assign(played, { startup: behaviour.values.startup, ports: plan.ports });
  if (played.runsFor === 'forever') played.exitCode = undefined;
  const values: Behaviour = {
    ...played,
    ...plan.assumedUsage,
    stopSignal: image.stopSignal,
    shell: plan.shell,
    ...user.values,
  };
  const cores = cpuLimitOf(pod.spec, container);
  const throttled = Math.ceil((user.values.startupCpu ?? 0) / cores);
  const isThrottled = throttled > (values.startup ?? 0);
  if (isThrottled) values.startup = throttled;
  const basisOf = (key: Key): Basis => {
    if (key === 'startup' && isThrottled) return 'user';
    if (user.values[key] === undefined && (key === 'stopSignal' || key === 'shell') && imageProfile) return 'image';
    const isDeclared =
      plan.ports.length > 0 &&
      plan.ports.every((port) => container.ports?.some(({ containerPort }) => containerPort === port));
    return key === 'ports' && behaviour.basisOf(key) === 'assumed' && isDeclared ? 'manifest' : behaviour.basisOf(key);
  };
  const locate = (path: SourcePath | null): Fact['source'] => path && context.recorder.rangeOf(path);
  const imageSource = locate(pod.pathOf(container.name, 'image'));
  const facts: Fact[] = main ? [Object.assign(programFact(main.name, profile, plan), { source: imageSource })] : [];
  for (const key of Object.keys(PREDICATES) as Key[]) {
    const value = values[key] === undefined ? '{}' : write(key, values[key]);
    if (value === '{}') continue;
    const basis = basisOf(key);
    const lead =
      basis !== 'assumed' ? 'It' : key === 'runsFor' ? `${role.reason} it is assumed that it` : 'It is assumed that it';
    const path = user.paths[key] ?? (basis === 'manifest' ? pod.pathOf(container.name, 'ports') : null);
    facts.push({ key, value, basis, text: `${lead} ${predicateOf(key, value)}.`, source: locate(path) ?? imageSource });
  }
  return facts;
}

// What is assumed of programs that the shell does not implement, and of the files that they may have written.

/** A trap or hook that runs `tool stop` is taken to stop a program which the signal cannot reach behind its shell. */
function stopIfAsked({ instance, program }: ContainerRun, proc: Process): void {
  const isStopping = instance.isStopping || proc.session.purpose === 'preStop';
  const asksToStop = proc.argv.some((word) => /(^|[-_/])(stop|quit|shutdown)($|[-_.])/i.test(word));
  if (isStopping && asksToStop && program && !program.proc.isMain)
    program.proc.signal(instance.stopSignal, proc.cause, proc);
}

/** A program that the shell does not implement: played from its profile, or assumed by its place in the container. */
function* runAssumed(run: ContainerRun, name: string, proc: Process, args: string[]): Task<number> {
  const { plan } = run;
  const { instance, session } = proc;
  const step = session.purpose === 'main' ? matchStep(plan.steps, name, args) : undefined;
  const isComputed = session.purpose === 'main' && !step && plan.mains.some((main) => /[$`]/.test(main.name));
  const isMain = step ? plan.mains.includes(step) : isComputed || (proc.isMain && !isApplet(name));
  const profile = profileOfCall(proc.kernel, plan, { name, args, isLast: step?.isLast ?? proc.isMain, isMain }, proc);
  if (typeof profile === 'function') return yield* runProgram(profile, proc, args);
  instance.note(programFact(isUnknown(name) ? 'the command' : name, profile, plan));
  run.ranUnknownProgram ||= !profile || profile.runsUnknownCode === true;
  if (profile?.forks) {
    proc.spawn(proc.argv, (child) => run.play(child, profile, isMain));
    proc.ending = {
      why: 'finished',
      text: `${name} goes into the background, so the process that started it exits 0.`,
      command: name,
    };
    return 0;
  }
  if (isMain || (profile && session.purpose === 'main')) {
    proc.playAs(profile && !name.endsWith('.sh') ? 'profile' : 'unknown');
    return yield* run.play(proc, profile, isMain);
  }
  if (step?.isBackground && !step.isInLoop && !plan.role.isTask && !isApplet(name)) {
    proc.isEndless = true;
    proc.playAs('unknown');
    yield forever;
  }
  if (!isApplet(name)) stopIfAsked(run, proc);
  if (!isProbe(session.purpose) || run.isServing || isApplet(name)) return proc.guessStatus();
  proc.blame = run.program?.proc.cause ?? instance.launch.cause;
  return proc.fail(`${run.name} is not serving`);
}

/** BusyBox's applets that make files and are not simulated. */
const UNPACKS = /^(tar|cpio|install|split|unzip|gunzip|gzip|bunzip2|unxz|xz)$/;

interface WantedFile {
  path: string;
  volume: string | null;
  isOpaque: boolean;
}

/** Whether a run may have written files that nothing tells of. A task's are there when it has finished, a server's once it is up. */
function mayHaveWritten(run: ContainerRun, reader: ContainerRun): boolean {
  const { user, plan, program } = run;
  if (!run.ranUnknownProgram || user.values.creates) return false;
  return plan.role.isTask && run !== reader ? run.hasSucceeded : program?.phase !== 'start';
}

/** Whether a file that nothing has made is taken to exist, so that a wrong guess about a program fails no script or probe. */
// on demand: shell
function assumesFile(
  plans: readonly ContainerPlan[],
  runs: SmallMap<string, ContainerRun>,
  reader: ContainerRun,
  proc: Process,
  { path, volume, isOpaque }: WantedFile,
): boolean {
  const { kernel, session, instance } = proc;
  // An image's own file may be read first and replaced later.
  const isReadFromImage = isOpaque && !volume && session.purpose === 'main' && !proc.dialect;
  if (isReadFromImage || isProjected(kernel.volumes.specOf(volume ?? ''))) return isOpaque;
  // A file that something in the pod is going to write is there only when it has.
  if (plans.some((plan) => writesFile(plan, reader.plan, path))) return false;
  if (isOpaque) return !isProbe(session.purpose) || reader.program?.phase !== 'start';
  const mayWrite = !instance.image.isComplete || reader.plan.steps.some(({ name }) => UNPACKS.test(name));
  if (!volume) return mayWrite && mayHaveWritten(reader, reader);
  return runs
    .values()
    .some(
      (run) =>
        run.instance.container.volumeMounts?.some(({ name, readOnly }) => name === volume && !readOnly) &&
        mayHaveWritten(run, reader),
    );
}

/** All that can be told about the inside of a pod from its spec. */
interface PodPlan extends PodLayout {
  spec: PodSpec;
  needs: PlannedNeed[];
  /** By container. */
  facts: Map<string, Fact[]>;
}

const podPlans = new WeakMap<Context, WeakMap<PodSpec, PodPlan>>();

function planPod(kernel: Kernel, sidecars: SidecarProfiles): PodPlan {
  const plans = allContainers(kernel.pod.spec).map((container) => planContainer(kernel, container, sidecars));
  const layout = layOut(kernel, plans);
  const facts = new Map(plans.map((plan) => [plan.container.name, factsOf(kernel, plan)]));
  inferCalls(kernel, layout.plans);
  const { mesh, fuse } = layout;
  return { spec: kernel.pod.spec, plans, mesh, fuse, needs: inferNeeds(kernel, layout), facts };
}

/** Everything about the programs of one pod that its manifest cannot say. */
export class PodBehaviours implements Behaviours {
  /** The latest run of each container. */
  readonly runs = new SmallMap<string, ContainerRun>();
  readonly providers: Providers;
  readonly calls: Calls;
  readonly ledger: Ledger;
  readonly health: Health;
  private readonly mounts: FuseMounts;
  private readonly oomKiller: OomKiller;
  private earlier: Map<ContainerInstance, ContainerRun> | undefined = undefined;
  private planned: PodPlan | undefined = undefined;

  constructor(
    readonly kernel: Kernel,
    private readonly sidecars: SidecarProfiles,
  ) {
    const { fuse, needs } = this.podPlan;
    this.mounts = new FuseMounts(fuse);
    this.providers = new Providers(kernel, this.runs, this.mounts);
    this.calls = new Calls(kernel, this.providers);
    this.ledger = new Ledger(kernel, this.runs, this.providers, this.calls);
    this.health = new Health(this.providers, this.calls);
    this.oomKiller = new OomKiller(kernel, this.runs);
    this.ledger.adopt(needs);
  }

  imageOf(container: Container): Image {
    return this.planOf(container).image;
  }

  mainCommands(instance: ContainerInstance): ContainerPlan['mains'] {
    return this.runOf(instance).plan.mains;
  }

  runAssumed(name: string, proc: Process, args: string[]): Task<number> {
    return runAssumed(this.runOf(proc.instance), name, proc, args);
  }

  mainProgram(instance: ContainerInstance, found: Program | null): Program | null {
    if (!found) return null;
    const run = new ContainerRun(instance, this.planOf(instance.container), this.ledger);
    const previous = this.runs.get(run.name);
    if (previous) (this.earlier ??= new Map()).set(previous.instance, previous);
    this.runs.set(run.name, run);
    this.ledger.adopt(this.podPlan.needs);
    this.health.schedule(run);
    this.mounts.noticeStart(run);
    this.oomKiller.review();
    instance.exit.onSet(({ cause }) => this.noticeExit(run, cause));
    this.kernel.change();
    return run.mainProgram(found);
  }

  interceptSignal(instance: ContainerInstance, signal: string, cause: EntryId): boolean {
    return this.runOf(instance).interceptSignal(signal, cause);
  }

  // on demand: probes
  execProgram(
    instance: ContainerInstance,
    found: Program | null,
    purpose: Purpose,
  ): { program: Program | null; latency: number } {
    if (!found || !isProbe(purpose)) return { program: found, latency: 0 };
    const run = this.runOf(instance);
    const { latency, failure } = this.health.judge(run, undefined, purpose);
    const isEarly = describesStartup(run.user.values) && (run.program?.phase ?? 'start') === 'start';
    if (failure === null && !isEarly) return { program: found, latency };
    const program: Program = (proc) => {
      proc.blame = failure ?? instance.launch.cause;
      return proc.fail(`${run.name} is ${isEarly ? 'still starting' : 'unhealthy'}`);
    };
    return { program, latency };
  }

  route(from: Process | null, call: Call, connect: () => Reply): Reply {
    return route(this, from, call, connect);
  }

  observeFile(proc: Process, { path, exists }: { path: string; exists: boolean }): void {
    proc.blame = this.ledger.observe(proc, 'file', path, exists) ?? proc.blame;
  }

  assumesFile(proc: Process, file: WantedFile): boolean {
    return assumesFile(this.podPlan.plans, this.runs, this.runOf(proc.instance), proc, file);
  }

  volumeError(proc: Process, volume: string): string | null {
    if (!this.mounts.has(volume) || this.mounts.lostBy === null) return null;
    proc.blame = this.mounts.lostBy;
    return 'Transport endpoint is not connected';
  }

  memoryChanged(): void {
    this.oomKiller.review();
  }

  usageAt(instance: ContainerInstance, time: number): Usage {
    return usageOf(this.runOf(instance), time);
  }

  hangingMount({ name, volumeMounts }: Container): string | null {
    const volume = this.mounts.isPending ? volumeMounts?.find((mount) => this.mounts.has(mount.name))?.name : undefined;
    if (volume && !this.mounts.hasSidecarStarted) this.ledger.block(name, volume);
    return volume ?? null;
  }

  remount(): void {
    this.mounts.reset();
  }

  resetNetwork(): void {
    this.providers.mesh = undefined;
  }

  finish(): void {
    this.oomKiller.cancel();
    this.calls.finish();
    this.kernel.pod.recorder.plannedFacts(this.podPlan.facts);
  }

  /** Worked out once for all the pods that share a spec. */
  private get podPlan(): PodPlan {
    const { context, pod } = this.kernel;
    if (this.planned?.spec === pod.spec) return this.planned;
    let bySpec = podPlans.get(context);
    if (!bySpec) podPlans.set(context, (bySpec = new WeakMap()));
    this.planned = bySpec.get(pod.spec);
    if (!this.planned) bySpec.set(pod.spec, (this.planned = planPod(this.kernel, this.sidecars)));
    return this.planned;
  }

  private planOf(container: Container): ContainerPlan {
    const { plans } = this.podPlan;
    for (let index = 0; index < plans.length; index++) {
      const plan = plans[index] as ContainerPlan;
      if (plan.container.name === container.name && plan.container.image === container.image) return plan;
    }
    return planContainer(this.kernel, container, this.sidecars);
  }

  private runOf(instance: ContainerInstance): ContainerRun {
    const latest = this.runs.get(instance.container.name);
    return latest?.instance === instance ? latest : (this.earlier?.get(instance) as ContainerRun);
  }

  private noticeExit(run: ContainerRun, cause: EntryId): void {
    const { mesh } = this.podPlan;
    if (run.hasSucceeded && run.name === mesh?.init.container.name) {
      const proxy = mesh.proxy.container.name;
      const text = `${run.name} has redirected the pod's traffic to ${proxy}. From now on connections fail whenever that is not serving.`;
      this.providers.mesh = { ...mesh, entry: run.instance.record('traffic-redirected', text, cause, { proxy }) };
    }
    this.ledger.review(run);
    this.oomKiller.review();
    this.kernel.change();
  }
}
