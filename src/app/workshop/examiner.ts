import type { Exercise, Grade } from '../../analysis/workshop/grade.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import { WorkerQueue } from '../simulation/worker-queue.ts';

export type Request = { workshop: string } | { exercise: Exercise; text: string };

const queue = new WorkerQueue<Request, unknown>(
  () => new Worker(new URL('./examiner.worker.ts', import.meta.url), { type: 'module' }),
);

export function grade({ start, unlock }: Exercise, text: string, signal: AbortSignal): Promise<Grade> {
  return queue.ask({ exercise: { start, unlock }, text }, signal) as Promise<Grade>;
}

export function validate(workshop: string, signal: AbortSignal): Promise<Diagnostic[]> {
  return queue.ask({ workshop }, signal) as Promise<Diagnostic[]>;
}
