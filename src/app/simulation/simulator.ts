import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { Trace } from '../../trace/trace.ts';
import { WorkerQueue } from './worker-queue.ts';

export interface Request {
  text: string;
  options: ReadOptions;
}

/** Runs the engine in a worker of its own. */
export class Simulator extends WorkerQueue<Request, Trace> {
  constructor() {
    super(() => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }));
  }

  /** Refused input resolves, to a trace with `errors`. */
  run(text: string, options: ReadOptions = {}, signal?: AbortSignal): Promise<Trace> {
    return this.ask({ text, options }, signal);
  }
}

/** For runs other than the editor's text, such as comparisons, so that they never delay typing. */
export const background = new Simulator();
