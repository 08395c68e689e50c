import type { Entry, EntryId } from '../../../trace/entry.ts';
import type { RunProcess } from '../../../trace/pod.ts';
import type { RuleId } from '../../../trace/rules.ts';
import { LATENCY } from '../../clock/latencies.ts';
import { anyOf, type Latch, sleep, type Task } from '../../clock/task.ts';
import type { Context } from '../../context.ts';
import { SmallMap } from '../../small-map.ts';
import type {
  Answer,
  Backend,
  Outside,
  PodView,
  Purpose,
  Request,
  Resolution,
  Route,
  Unreachable,
} from '../contract.ts';

/** One connection, with its request. */
export interface Call extends Omit<Request, 'protocol' | 'host' | 'purpose'> {
  /** `dns` stands for a lookup of the host, with no connection. */
  protocol: Request['protocol'] | 'dns';
  host: string;
  purpose: Purpose | 'main';
  cause: EntryId;
}

export interface Reply extends Answer {
  body?: string;
  /** The bytes on the wire, when the server does not simply speak HTTP. */
  raw?: string;
  /** Set when the reply stands for a server that nothing is known about. */
  isAssumed?: boolean;
  /** Set when the call reached no pod. */
  unreachable?: Unreachable;
  /** The Service of the text that was called, and the pod that the call went to. */
  service?: string | null;
  backend?: Backend;
  pending?: Latch<Partial<Reply>>;
}

/** Answers a call. What it leaves out is that of a prompt 200. */
export type Serve = (call: Call) => Partial<Reply> | undefined;

/** What the network needs to know of a process that listens or connects. */
interface Peer {
  readonly name: string;
  readonly exit: Latch<number>;
  readonly isStopped: boolean;
  readonly cause: EntryId;
  blame: EntryId | null;
  readonly session: { readonly purpose: Purpose | 'main'; effects: number; failedCall?: EntryId | null };
  readClock(): number;
  readonly instance: {
    readonly container: { name: string };
    readonly frozenBy: EntryId | null;
    readonly endedBy: EntryId | null;
    record(rule: RuleId, text: string, cause: EntryId, data?: Entry['data']): EntryId;
    assume(key: string, value: string, text: string): void;
    openSpan(port: number, loopback: boolean): RunProcess['listeners'][number];
  };
}

/** What the network needs from the pod's kernel. */
interface NetworkHost<Process> {
  readonly context: Context;
  readonly pod: PodView;
  readonly hostname: string;
  readonly behaviours: { route?(from: Process | null, call: Call, connect: () => Reply): Reply };
  change(): void;
  watchOutside(): Outside;
}

export interface Listener<Process = Peer> {
  readonly port: number;
  readonly loopback: boolean;
  readonly owner: Process;
  readonly serve: Serve;
  readonly entry: EntryId;
  /** It also closes when its owner ends. */
  close(cause: EntryId): void;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/.test(host);
}

export function replyOf(outcome: Reply['outcome'], container: string | null, cause: EntryId | null): Reply {
  return { outcome, status: outcome === 'answered' ? 200 : 0, latency: 0, container, cause };
}

export function hasFailed({ outcome, status }: Answer): boolean {
  return outcome !== 'answered' || status >= 400;
}

/** The pod's ports, and the way out of it. */
export class Network<Process extends Peer> {
  /** By container, the first port that it opened on the pod's address. */
  readonly firstPorts = new SmallMap<string, number>();
  private readonly listeners = new SmallMap<number, Listener<Process>>();
  private closedBy: Map<number, EntryId> | undefined = undefined;
  private draws = 0;

  constructor(private readonly kernel: NetworkHost<Process>) {}

  all(): Listener<Process>[] {
    return this.listeners.values();
  }

  listenerOn(port: number): Listener<Process> | undefined {
    return this.listeners.get(port);
  }

  /** Returns null if the address is in use. */
  listen(owner: Process, port: number, loopback: boolean, serve: Serve): Listener<Process> | null {
    const { instance } = owner;
    const holder = this.listeners.get(port);
    if (holder) {
      const { name } = holder.owner.instance.container;
      const text = `${owner.name} cannot listen on port ${port}: container ${name} already does.`;
      owner.blame = instance.record('port-in-use', text, holder.entry, { port, holder: name });
      return null;
    }
    const text = `${owner.name} listens on port ${port}${loopback ? ', on loopback only' : ''}.`;
    const entry = instance.record('port-opened', text, owner.cause, { port, loopback });
    if (!loopback && !this.firstPorts.has(instance.container.name)) this.firstPorts.set(instance.container.name, port);
    const span = instance.openSpan(port, loopback);
    const close = (cause: EntryId): void => {
      if (this.listeners.get(port) !== listener) return;
      this.listeners.delete(port);
      span.to = this.kernel.context.seconds;
      (this.closedBy ??= new Map()).set(
        port,
        instance.record('port-closed', `${owner.name} no longer listens on port ${port}.`, cause, { port }),
      );
      this.kernel.change();
    };
    const listener: Listener<Process> = { port, loopback, owner, serve, entry, close };
    this.listeners.set(port, listener);
    owner.exit.onSet(() => close(instance.endedBy ?? owner.cause));
    this.kernel.change();
    return listener;
  }

  /** The name that `hostname -f` prints. */
  get fullName(): string {
    return this.kernel.watchOutside().fullName ?? this.kernel.hostname;
  }

  /** Whether a process that names this host reaches its own pod. */
  isLocal(host: string): boolean {
    if (host === this.kernel.pod.ip) return true;
    const { hostname } = this.kernel;
    if (isLoopback(this.resolve(host)) || host === hostname) return true;
    return host.startsWith(`${hostname}.`) && host === this.fullName;
  }

  /** Tells the behaviours of a lookup. Returns the entry that explains its failure. */
  // on demand: calls
  observeLookup(from: Process, host: string, { service, failure }: Resolution): EntryId | null {
    const call = { protocol: 'dns', host, port: 0, purpose: from.session.purpose, cause: from.cause } as const;
    const reply = failure
      ? { ...replyOf('refused', null, failure.cause), unreachable: failure, service }
      : { ...replyOf('answered', null, null), service };
    return (this.kernel.behaviours.route?.(from, call, () => reply) ?? reply).cause;
  }

  hasListenedOn(port: number): boolean {
    return this.listeners.has(port) || this.closedBy?.has(port) === true;
  }

  /** Connects and waits for the answer. It `hangs` if that takes longer than `limit` milliseconds. */
  // on demand: calls
  *dial(from: Process, target: Omit<Call, 'purpose' | 'cause'>, limit = Infinity): Task<Reply> {
    const call = { ...target, purpose: from.session.purpose, cause: from.cause };
    let reply = this.connect(from, call);
    let left = limit;
    // The first SYN is rejected while the socket is still busy, so only the second one decides.
    if (reply.unreachable?.why === 'no-endpoint') {
      yield sleep(Math.min(LATENCY.synRetry, left));
      left -= LATENCY.synRetry;
      if (left <= 0) return { ...reply, outcome: 'hangs' };
      const cause = from.blame;
      reply = this.connect(from, call);
      if (from.blame === cause && !hasFailed(reply)) from.blame = null;
    }
    if (reply.pending) {
      // What the server's program does may differ each time.
      from.session.effects++;
      yield anyOf(reply.pending.opened, sleep(left));
      return { ...reply, ...(reply.pending.value ?? { outcome: 'hangs' }) };
    }
    const wait = reply.outcome === 'hangs' ? Infinity : reply.latency;
    if (wait > 0) yield sleep(Math.min(wait, left));
    return wait > left ? { ...reply, outcome: 'hangs' } : reply;
  }

  /** `from` is null for a connection from outside the pod. */
  connect(from: Process | null, wanted: Call): Reply {
    const call = from ? { ...wanted, host: this.resolve(wanted.host) } : wanted;
    const direct = (): Reply => this.connectDirectly(from, call);
    const reply = this.kernel.behaviours.route?.(from, call, direct) ?? direct();
    if (from && hasFailed(reply)) from.blame = reply.cause;
    if (from && !this.isLocal(call.host)) from.session.failedCall = hasFailed(reply) ? reply.cause : null;
    return reply;
  }

  /** An alias of loopback becomes its address. Any other name stays, since outages go by name. */
  private resolve(host: string): string {
    const alias = this.kernel.pod.spec.hostAliases?.find(({ hostnames }) => hostnames.includes(host));
    return alias && isLoopback(alias.ip) ? alias.ip : host;
  }

  // on demand: calls
  private connectOut(from: Process | null, call: Call): Reply {
    const route = this.kernel.watchOutside().route(call.host, call.port);
    const { service, failure } = route;
    if (failure) {
      const dropped = failure.why === 'no-port' && { latency: LATENCY.connectTimeout, error: 'Connection timed out' };
      return { ...replyOf('refused', null, failure.cause), ...dropped, unreachable: failure, service };
    }
    const { protocol, path, method, payload, isTls, cause } = call;
    const request = { protocol: protocol === 'dns' ? 'tcp' : protocol, path, method, payload, isTls };
    // The kubelet does not ask the cluster's DNS, so a probe's host is only ever assumed.
    const backend = from && this.balance(from, route, request);
    if (backend)
      return { ...backend.request({ ...request, purpose: 'call' }, cause), container: null, service, backend };
    from?.instance.assume('host', call.host, `${call.host} is assumed to resolve and to answer.`);
    return { ...replyOf('answered', null, null), isAssumed: true };
  }

  /** Picks a backend at random. While all would answer alike it keeps to one, so that a loop of calls can be skipped. */
  private balance(from: Process, { backends }: Route, request: Omit<Request, 'port' | 'purpose'>): Backend | undefined {
    const { pod, context } = this.kernel;
    if (backends.length < 2) return backends[0];
    const samples = backends.map((backend) => {
      const { outcome, status, latency, body }: Reply = backend.request({ ...request, purpose: 'traffic' }, from.cause);
      return `${outcome} ${status} ${latency} ${body}`;
    });
    if (new Set(samples).size === 1) return backends[pod.index % backends.length];
    from.readClock();
    return backends[Math.floor(context.random('backend', pod.metadata.name, this.draws++) * backends.length)];
  }

  private connectDirectly(from: Process | null, call: Call): Reply {
    const isOwnAddress = call.host === this.kernel.pod.ip;
    if (!isOwnAddress && !this.isLocal(call.host)) return this.connectOut(from, call);
    const viaLoopback = !isOwnAddress && isLoopback(call.host);
    if (viaLoopback && !from && !this.kernel.pod.spec.hostNetwork) return replyOf('refused', null, null);
    const listener = this.listeners.get(call.port);
    if (!listener) return replyOf('refused', null, this.closedBy?.get(call.port) ?? null);
    const { instance, isStopped } = listener.owner;
    const { name } = instance.container;
    if (listener.loopback && !viaLoopback) return replyOf('refused', name, listener.entry);
    if (instance.frozenBy === null && !isStopped) {
      const reply = replyOf('answered', name, listener.entry);
      const served = listener.serve(call);
      return served ? Object.assign(reply, served) : reply;
    }
    // Linux completes the handshake for a process that does nothing.
    return replyOf(call.protocol === 'tcp' ? 'answered' : 'hangs', name, instance.frozenBy ?? listener.entry);
  }
}
