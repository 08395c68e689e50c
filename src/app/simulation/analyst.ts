import type { Job } from './analysis.worker.ts';
import { WorkerQueue } from './worker-queue.ts';

/** Each job has a worker of its own, so that none waits for another. They share a script, since each needs the whole engine. */
export function analystFor<Request, Result>(name: Job): WorkerQueue<Request, Result> {
  return new WorkerQueue(() => new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module', name }));
}
