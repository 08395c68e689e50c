import { findContainer } from '../../../../scenario/model/containers.ts';
import { referenceTo } from '../../../../scenario/model/scenario.ts';
import { directoryOf } from '../../../../scenario/model/service-directory.ts';
import { pathTo, type SourcePath } from '../../../../scenario/model/source.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import type { Basis } from '../../../../trace/pod.ts';
import type { CallOrigin, TraceCall } from '../../../../trace/traffic.ts';
import type { Context } from '../../../context.ts';
import type { Kernel, Process } from '../../kernel/kernel.ts';
import { type Call, hasFailed, type Reply } from '../../kernel/network.ts';
import type { ContainerRun } from '../container-run.ts';
import type { ContainerPlan } from '../plan.ts';
import { type Step, targetOf } from '../script/steps.ts';
import { mentionedHosts, splitHost } from './mentions.ts';
import { describeFailure, type Providers } from './providers.ts';

/** A sign that a container calls a host. */
interface Evidence {
  host: string;
  port?: number | undefined;
  /** Absent where the host is only named. */
  origin?: CallOrigin;
  basis: Basis;
  path: SourcePath | null | undefined;
}

/** A call, which all the pods of a workload share. */
interface SharedCall {
  trace: TraceCall;
  /** In how many pods it is failing. */
  failing: number;
}

/** A script that computes host names must not fill the graph. */
const MAX_OUTSIDE_HOSTS = 20;
const MAX_FAILURES = 200;

const callsByRun = new WeakMap<Context, Map<string, Map<string, SharedCall>>>();

/** Adds to the calls of a container, unless the host is its own pod or the address of another. */
// on demand: calls
function register(kernel: Kernel, container: string, evidence: Evidence): SharedCall | undefined {
  const { context, pod } = kernel;
  const { host, port, origin, basis, path } = evidence;
  if (!/^[\w.-]+$/.test(host) || /^10\.24\d\.\d+\.\d+$/.test(host) || kernel.network.isLocal(host)) return undefined;
  const directory = directoryOf(context.scenario);
  const { service, host: name } = directory.follow(host, pod.metadata.namespace);
  const callees = service ? directory.backingOf(service).workloads.map(referenceTo) : [];
  const inferred = basis === 'assumed';
  // A program is often told its own name.
  if (inferred && callees.includes(pod.workload)) return undefined;

  const byCaller = callsByRun.get(context) ?? new Map<string, Map<string, SharedCall>>();
  const caller = `${pod.metadata.namespace}/${pod.workload}/${container}`;
  const calls = byCaller.get(caller) ?? new Map<string, SharedCall>();
  callsByRun.set(context, byCaller.set(caller, calls));
  const key = service ? `${service.metadata.namespace}/${service.metadata.name}` : name;
  let call = calls.get(key);
  if (!call && !service && calls.size >= MAX_OUTSIDE_HOSTS) return undefined;
  const source = context.recorder.locate(path);
  if (!call) {
    const target = { host, port: null, service: service?.metadata.name ?? null, callees };
    call = {
      trace: { caller: pod.workload, container, ...target, origins: [], inferred, basis, source, failures: [] },
      failing: 0,
    };
    calls.set(key, call);
    context.recorder.add('calls', call.trace);
  }
  const { trace } = call;
  if (trace.inferred && !inferred) Object.assign(trace, { inferred, basis, source });
  trace.port ??= port || null;
  if (origin && !trace.origins.includes(origin)) trace.origins.push(origin);
  return call;
}

function* evidenceIn(kernel: Kernel, plan: ContainerPlan): Generator<Evidence> {
  const { container, user, profile, steps, trapSteps, execSteps, env } = plan;
  const pathOf = (...keys: (string | number)[]): SourcePath | null => kernel.pod.pathOf(container.name, ...keys);
  for (const [index, { service }] of (user.values.needs ?? []).entries()) {
    const path = user.paths.needs && pathTo(user.paths.needs, index);
    if (service) yield { ...splitHost(service), origin: 'need', basis: 'user', path };
  }
  for (const { service } of profile?.sure.needs ?? [])
    if (service) yield { ...splitHost(service), origin: 'need', basis: 'image', path: pathOf('image') };
  for (const [check, { follows }] of Object.entries(user.values.health ?? {})) {
    const path = user.paths.health && pathTo(user.paths.health, check);
    if (follows && !findContainer(kernel.pod.spec, follows))
      yield { ...splitHost(follows), origin: 'follows', basis: 'user', path };
  }
  function* scripted(step: Step, origin: CallOrigin): Generator<Evidence> {
    const target = targetOf(step, env);
    if (target) yield { ...target, origin, basis: 'manifest', path: pathOf(...keysOf(plan, origin)) };
  }
  for (const step of [...steps, ...trapSteps]) yield* scripted(step, 'main');
  for (const step of execSteps) if (step.occasion !== 'probe') yield* scripted(step, step.occasion);
  for (const { keys, ...target } of mentionedHosts(kernel, plan))
    yield { ...target, basis: 'assumed', path: pathOf(...keys) };
}

/** Where the command that makes a call stands in its container. */
function keysOf({ container }: ContainerPlan, origin: CallOrigin): string[] {
  if (origin === 'postStart' || origin === 'preStop') return ['lifecycle', origin];
  if (origin === 'startup' || origin === 'readiness' || origin === 'liveness') return [`${origin}Probe`];
  return [container.args ? 'args' : 'command'];
}

/** Lists what the containers call, as far as it can be told before they run. */
export function inferCalls(kernel: Kernel, plans: readonly ContainerPlan[]): void {
  for (const plan of plans)
    for (const evidence of evidenceIn(kernel, plan)) register(kernel, plan.container.name, evidence);
}

type Target = Pick<Evidence, 'host' | 'port'> & { origin: CallOrigin };

/** A call that is failing in this pod. */
interface Failure extends Target {
  call: SharedCall;
  /** What is wrong, and the entry that says so. */
  reason: string;
  entry: EntryId;
  /** Whether the host is down, so that its return ends the failure. Otherwise only a later call can tell. */
  isHostDown: boolean;
}

/** The calls of one pod as they happen: which there are, and when and why each fails. */
export class Calls {
  private ownFailures: Map<string, Failure> | undefined = undefined;
  private registered: Map<string, SharedCall | undefined> | undefined = undefined;
  private isWatching = false;
  private isDue = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly providers: Providers,
  ) {}

  private get failures(): Map<string, Failure> {
    return (this.ownFailures ??= new Map());
  }

  /** A process has called beyond its pod. Returns the entry that tells why that failed; `told` is one that does already. */
  // on demand: calls
  observe(run: ContainerRun, proc: Process, call: Call, reply: Reply, told: EntryId | null): EntryId | null {
    const { purpose } = proc.session;
    const origin = purpose === 'call' || purpose === 'traffic' ? 'main' : purpose;
    const target = { host: call.host, port: call.port || undefined, origin };
    const key = keyOf(run, target);
    this.sharedCall(run, target);
    if (!hasFailed(reply)) {
      this.end(key);
      return null;
    }
    const { unreachable, backend, service } = reply;
    const reason = unreachable?.reason ?? (backend ? describeFailure(backend, reply) : `${call.host} gives no answer`);
    const open = this.failures.get(key);
    if (open?.reason === reason) return told ?? open.entry;
    const { instance, name, plan } = run;
    const caller =
      origin === 'main' || origin === 'action'
        ? name
        : `The ${origin} ${/Start|Stop/.test(origin) ? 'hook' : 'probe'} of ${name}`;
    const text = `${caller} ${call.protocol === 'dns' ? 'looks up' : 'calls'} ${call.host}, but ${reason}.`;
    const data = { host: call.host, origin, why: unreachable?.why ?? reply.outcome, ...(service && { service }) };
    const path = this.kernel.pod.pathOf(name, ...keysOf(plan, origin));
    const entry = told ?? instance.record('call-failed', text, reply.cause ?? proc.cause, data, path);
    this.noticeFailure(run, target, entry, reason);
    return entry;
  }

  // on demand: calls
  noticeFailure(run: ContainerRun, target: Target, entry: EntryId, reason = ''): void {
    const key = keyOf(run, target);
    const call = this.sharedCall(run, target);
    if (!call) return;
    const isHostDown = this.providers.service(target.host, target.port) !== null;
    const { failures } = call.trace;
    const { seconds } = this.kernel.context;
    if (!this.failures.has(key) && call.failing++ === 0) {
      const last = failures.at(-1);
      if (last && (last.to === seconds || failures.length >= MAX_FAILURES)) last.to = null;
      else failures.push({ from: seconds, to: null, entry });
    }
    this.failures.set(key, { ...target, call, reason, entry, isHostDown });
    // A crash loop goes on failing between its runs. A task that has ended may never call again.
    if (!isHostDown || this.kernel.pod.spec.restartPolicy !== 'Always') run.instance.exit.onSet(() => this.end(key));
    if (!this.isWatching) this.kernel.changed.subscribe(() => this.reviewSoon());
    this.isWatching = true;
  }

  /** A pod that is gone fails no more. */
  finish(): void {
    if (this.ownFailures && this.kernel.pod.removed) for (const key of this.failures.keys()) this.end(key);
  }

  private sharedCall(run: ContainerRun, target: Target): SharedCall | undefined {
    const key = keyOf(run, target);
    this.registered ??= new Map();
    if (!this.registered.has(key)) {
      const path = this.kernel.pod.pathOf(run.name, ...keysOf(run.plan, target.origin));
      this.registered.set(key, register(this.kernel, run.name, { ...target, basis: 'manifest', path }));
    }
    return this.registered.get(key);
  }

  private reviewSoon(): void {
    if (this.isDue || this.failures.size === 0) return;
    this.isDue = true;
    this.kernel.context.clock.soon(() => {
      this.isDue = false;
      for (const [key, { host, port, isHostDown }] of this.failures)
        if (isHostDown && !this.providers.service(host, port)) this.end(key);
    });
  }

  private end(key: string): void {
    const call = this.failures.get(key)?.call;
    this.failures.delete(key);
    const last = call && --call.failing === 0 ? call.trace.failures.at(-1) : undefined;
    if (last) last.to = this.kernel.context.seconds;
  }
}

function keyOf({ name }: ContainerRun, { host, port, origin }: Target): string {
  return `${name} ${origin} ${host}:${port}`;
}
