import type { Scenario } from '../../scenario/model/scenario.ts';
import type { Trace } from '../../trace/trace.ts';
import { type Bench, benchesOf, endingOf } from '../trials/bench.ts';
import { shortened, type Trial } from '../trials/trial.ts';
import { type Outcome, OUTCOME_KINDS, outcomeOf } from './outcome.ts';
import { type Stage, STAGES } from './stages.ts';
import { CONTAINER_FAILURES, type Failure, planStrike, POD_FAILURES } from './strikes.ts';

const SEEDS = 3;
/** Long enough to see that nothing happens. */
const SHOWN_WHEN_STUCK = 120;

/** The worst that came of one failure at one stage. */
export interface Cell extends Outcome {
  trial: Trial;
  /** Whether another seed gave another kind of outcome. */
  varies: boolean;
}

export interface SweepRow {
  /** Null for a failure of the whole pod. */
  container: string | null;
  failure: string;
  cells: Partial<Record<Stage, Cell>>;
}

/** A sweep so far. It is plain JSON. */
export interface Sweep {
  rows: SweepRow[];
  /** How many rows there will be. */
  total: number;
  /** Why nothing can be tried. */
  obstacle: string | null;
}

/** Tries each failure on each container at each stage, and yields after every row. The scenario's own actions play no part. */
export function* sweep(scenario: Scenario, workload: string): Generator<Sweep> {
  const all = benchesOf(scenario, workload, SEEDS);
  const benches = all.filter(
    ({ steadyAt, isTask, calm }) => steadyAt !== null && (!isTask || endingOf(calm)?.hasSucceeded),
  );
  const [first] = benches;
  if (!first) {
    const fault = !all[0] ? 'makes no pod' : all[0].isTask ? 'does not succeed' : 'does not stay Ready';
    return yield { rows: [], total: 0, obstacle: `${workload} ${fault} even when nothing fails. Mend that first.` };
  }

  const plan = [
    ...first.pod.containers.flatMap(({ name }) => CONTAINER_FAILURES.map((failure) => ({ container: name, failure }))),
    ...POD_FAILURES.map((failure) => ({ container: null, failure })),
  ].filter(({ container, failure }) => STAGES.some((stage) => planStrike(first, failure, container, stage)));
  const testers = benches.map(testerOf);
  const rows: SweepRow[] = [];
  for (const { container, failure } of plan) {
    const cells: SweepRow['cells'] = {};
    for (const stage of STAGES) {
      const tried = testers.flatMap((test) => test(failure, container, stage) ?? []).sort(worstFirst);
      const [worst] = tried;
      if (worst) cells[stage] = { ...worst, varies: tried.some(({ kind }) => kind !== worst.kind) };
    }
    rows.push({ container, failure: failure.label, cells });
    yield { rows: [...rows], total: plan.length, obstacle: null };
  }
}

type Tester = (failure: Failure, container: string | null, stage: Stage) => Omit<Cell, 'varies'> | null;

function testerOf(bench: Bench): Tester {
  const steadyAt = bench.steadyAt ?? 0;
  const duration = Math.ceil(steadyAt) + bench.patience;
  const undisturbed = bench.play({ actions: [], duration }).trace;
  const deleted = bench.play({ actions: [bench.deletion(steadyAt)], duration }).trace;
  return (failure, container, stage) => {
    const strike = planStrike(bench, failure, container, stage);
    if (!strike) return null;
    const { trial, trace } = bench.play({ actions: strike.actions, duration });
    if (hasMissed(trace)) return null;
    const outcome = outcomeOf(bench, strike, trace, stage === 'stopping' ? deleted : undisturbed);
    return { ...outcome, trial: shortened(trial, trace, outcome.kind === 'stuck' ? strike.at + SHOWN_WHEN_STUCK : 0) };
  };
}

function hasMissed({ entries }: Trace): boolean {
  return entries.some(({ rule }) => rule === 'action-skipped');
}

function worstFirst(a: Outcome, b: Outcome): number {
  return OUTCOME_KINDS.indexOf(b.kind) - OUTCOME_KINDS.indexOf(a.kind) || (b.seconds ?? 0) - (a.seconds ?? 0);
}
