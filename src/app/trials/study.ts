import type { ExpectationResult } from '../../analysis/expectations/expectations.ts';
import type { Margin } from '../../analysis/margins/margin.ts';
import type { Sweep } from '../../analysis/sweep/sweep.ts';
import { analystFor } from '../simulation/analyst.ts';

/** What one step of each kind of study gives. */
export interface Steps {
  expectations: ExpectationResult;
  margins: Margin;
  sweep: Sweep;
}

/** Work that plays a text over and over. */
export interface Study<Kind extends keyof Steps = keyof Steps> {
  kind: Kind;
  text: string;
  workload: string | undefined;
}

export interface StepRequest {
  id: number;
  step: number;
  study: Study;
}

const queue = analystFor<StepRequest, IteratorResult<unknown>>('trials');
let begun = 0;

/** The worker takes one step when it is asked to, so studies take turns, and an aborted one costs nothing more. */
export async function* stepsOf<Kind extends keyof Steps>(
  study: Study<Kind>,
  signal: AbortSignal,
): AsyncGenerator<Steps[Kind]> {
  const id = begun++;
  for (let step = 0; ; step++) {
    const { done, value } = await queue.ask({ id, step, study }, signal);
    if (done) return;
    yield value as Steps[Kind];
  }
}
