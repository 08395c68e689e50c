import { expectationsOf } from '../../analysis/expectations/expectations.ts';
import { marginsOf } from '../../analysis/margins/margins.ts';
import { sweep } from '../../analysis/sweep/sweep.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Study, StepRequest } from './study.ts';

function* begin({ kind, text, workload }: Study): Generator<unknown> {
  if (kind === 'expectations') return yield* expectationsOf(text, { workload });
  const { scenario } = readScenario(text, { workload });
  if (scenario && workload) yield* (kind === 'margins' ? marginsOf : sweep)(scenario, workload);
}

const underWay = new Map<Study['kind'], { id: number; taken: number; steps: Generator<unknown> }>();

export function answerTrials({ id, step, study }: StepRequest): IteratorResult<unknown> {
  const known = underWay.get(study.kind);
  const state = known?.id === id ? known : { id, taken: 0, steps: begin(study) };
  underWay.set(study.kind, state);
  // A worker that replaces a dead one catches up first.
  for (; state.taken < step; state.taken++) state.steps.next();
  state.taken++;
  return state.steps.next();
}
