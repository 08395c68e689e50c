import type { Trial } from '../../analysis/trials/trial.ts';
import type { Story } from '../../scenario/links/link.ts';
import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { Trace } from '../../trace/trace.ts';
import { loadExtensions } from '../timeline/extensions.ts';
import { putTogether, shareStrings, type Slice } from './slices.ts';

export type Reply<Result> = { started: true } | { slice: Slice } | { result: Result } | { failure: string };

interface Pending<Request, Result> {
  request: Request;
  signal: AbortSignal | undefined;
  resolve(result: Result): void;
  reject(reason: unknown): void;
  retried: boolean;
}

/** A new worker is slow until it warms up, so a run that nobody wants gets this long to finish before it is killed. */
const PATIENCE_MS = 300;
/** The next key waits for the engine's worker, so losing that one costs more. */
const ENGINE_PATIENCE_MS = 800;

/** Asks a worker of its own, one request at a time. A worker that dies is replaced. */
class WorkerQueue<Request, Result> {
  private readonly start: () => Worker;
  private readonly patienceMs: number;
  private worker: Worker | null = null;
  private readonly queue: Pending<Request, Result>[] = [];
  private running: Pending<Request, Result> | null = null;
  private slices: Slice[] = [];
  private readonly strings = new Map<string, string>();
  private patience: ReturnType<typeof setTimeout> | undefined;

  constructor(start: () => Worker, patienceMs = PATIENCE_MS) {
    this.start = start;
    this.patienceMs = patienceMs;
  }

  /** Rejects when aborted, or when the worker crashes. */
  ask(request: Request, signal?: AbortSignal): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
      this.queue.push({ request, signal, resolve, reject, retried: false });
      if (!this.running) this.next();
    });
  }

  /** Starts loading the worker before there is a request for it. */
  warmUp(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = this.start());
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => this.receive(data);
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      this.recover();
    };
    return worker;
  }

  private next(): void {
    clearTimeout(this.patience);
    this.slices = [];
    this.strings.clear();
    do this.running = this.queue.shift() ?? null;
    while (this.running?.signal?.aborted);
    if (this.running) this.warmUp().postMessage(this.running.request);
  }

  private receive(reply: Reply<Result>): void {
    if ('started' in reply) return this.watch();
    if ('slice' in reply) {
      shareStrings(reply.slice, this.strings);
      return void this.slices.push(reply.slice);
    }
    if ('result' in reply) this.running?.resolve(putTogether(reply.result, this.slices));
    else this.running?.reject(new Error(reply.failure));
    this.next();
  }

  private watch(): void {
    this.patience = setTimeout(() => (this.running?.signal?.aborted ? this.replace() : this.watch()), this.patienceMs);
  }

  private recover(): void {
    const job = this.running;
    if (job?.retried) job.reject(new Error('its worker stopped'));
    else if (job) this.queue.unshift({ ...job, retried: true });
    this.replace();
  }

  private replace(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = this.worker.onmessageerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.next();
  }
}

export type Job = 'engine' | 'findings' | 'trials' | 'workshop' | 'livePods' | 'stories' | 'designs';

function startWorker(name: Job): Worker {
  return new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module', name });
}

/** Each job has a worker of its own, so that none waits for another. */
export function workerFor<Request, Result>(name: Job): WorkerQueue<Request, Result> {
  return new WorkerQueue(() => startWorker(name));
}

export interface Request {
  text: string;
  options: ReadOptions;
}

interface RunOptions extends ReadOptions {
  /** Played in place of the text's own story. */
  story?: Story | null | undefined;
}

const storyteller = workerFor<[string, Trial, ReadOptions], Trace>('stories');

/** Runs the engine in a worker of its own. */
export class Simulator extends WorkerQueue<Request, Trace> {
  constructor() {
    super(() => startWorker('engine'), ENGINE_PATIENCE_MS);
  }

  /** Refused input resolves, to a trace with `errors`. */
  async run(text: string, { story, ...options }: RunOptions = {}, signal?: AbortSignal): Promise<Trace> {
    const trace = await (story?.kind === 'case'
      ? storyteller.ask([text, story.trial, options], signal)
      : this.ask({ text, options: story ? { ...options, drill: story.name } : options }, signal));
    await loadExtensions(trace);
    signal?.throwIfAborted();
    return trace;
  }
}

/** For runs other than the editor's text, such as comparisons, so that they never delay typing. */
export const background = new Simulator();
