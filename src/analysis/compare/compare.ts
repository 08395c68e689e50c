import type { Trace } from '../../trace/trace.ts';
import { summarize } from '../summary/summarize.ts';
import type { TimelineRun } from '../timeline/rows.ts';
import { describeDivergence, firstDivergence } from './divergence.ts';
import { differingOutcomes, type Outcome } from './outcomes.ts';

export interface LabelledTrace {
  label: string;
  trace: Trace;
}

export interface Compared {
  /** For the timeline: every run, each headed by how it ends or why it was refused. */
  runs: TimelineRun[];
  /** The labels of the runs that were not refused, which are those that `outcomes` compares. */
  labels: string[];
  outcomes: Outcome[];
  divergedAt: number | null;
  /** The first difference, or why there is none. */
  verdict: string;
}

export function compareRuns(all: readonly LabelledTrace[]): Compared {
  const played = all.filter(({ trace }) => trace.errors.length === 0);
  const traces = played.map(({ trace }) => trace);
  const labels = played.map(({ label }) => label);
  const outcomes = differingOutcomes(traces);
  const divergence = firstDivergence(traces);
  const runs = all.map((run) => {
    const index = played.indexOf(run);
    const differences = outcomes.map(({ name, values }) => `${name}: ${values[index]}`).join(' · ');
    return { ...run, note: (index >= 0 && differences) || summarize(run.trace).text };
  });
  const refused = all.filter((run) => !played.includes(run)).map(({ label }) => label);
  const agreement = `${labels.join(' and ')} start, stop and exit alike.`;
  const verdict = [
    divergence ? `${describeDivergence(divergence, labels)}.` : played.length > 1 ? agreement : '',
    refused.length > 0 ? `Refused: ${refused.join(', ')}.` : '',
  ];
  return { runs, labels, outcomes, divergedAt: divergence?.at ?? null, verdict: verdict.join(' ').trim() };
}
