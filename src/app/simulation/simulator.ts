import type { ReadOptions } from '../../scenario/model/scenario.ts';
import type { Trace } from '../../trace/trace.ts';

export interface Request {
  text: string;
  options: ReadOptions;
}
export type Reply = { started: true } | { trace: Trace } | { failure: string };

interface Job extends Request {
  signal: AbortSignal | undefined;
  resolve(trace: Trace): void;
  reject(reason: unknown): void;
  retried: boolean;
}

/** A new worker is slow until it warms up, so a run that nobody wants gets this long to finish before it is killed. */
const PATIENCE_MS = 300;

const startWorker = (): Worker => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });

/** Runs the engine in a worker of its own, one text at a time. A worker that dies is replaced. */
export class Simulator {
  private worker: Worker | null = null;
  private readonly queue: Job[] = [];
  private running: Job | null = null;
  private patience: ReturnType<typeof setTimeout> | undefined;

  /** Refused input resolves, to a trace with `errors`. It rejects when aborted, or when the engine crashes. */
  run(text: string, options: ReadOptions = {}, signal?: AbortSignal): Promise<Trace> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
      this.queue.push({ text, options, signal, resolve, reject, retried: false });
      if (!this.running) this.next();
    });
  }

  /** Starts loading the engine before there is a text for it. */
  warmUp(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = startWorker());
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      this.recover();
    };
    return worker;
  }

  private next(): void {
    clearTimeout(this.patience);
    do this.running = this.queue.shift() ?? null;
    while (this.running?.signal?.aborted);
    if (this.running) this.warmUp().postMessage({ text: this.running.text, options: this.running.options });
  }

  private receive(reply: Reply): void {
    if ('started' in reply) return this.watch();
    if ('trace' in reply) this.running?.resolve(reply.trace);
    else this.running?.reject(new Error(reply.failure));
    this.next();
  }

  private watch(): void {
    this.patience = setTimeout(() => (this.running?.signal?.aborted ? this.replace() : this.watch()), PATIENCE_MS);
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

/** For runs other than the editor's text, such as comparisons, so that they never delay typing. */
export const background = new Simulator();
