import type { ReadOptions } from '../scenario/model/read-options.ts';
import type { ReadResult } from '../scenario/model/scenario.ts';
import { readScenario } from '../scenario/read.ts';
import { emptyTrace, type Trace } from '../trace/trace.ts';
import { LimitExceeded } from './context.ts';
import { play } from './play.ts';

/** Plays a text of manifests. Refused input gives a trace with `errors` and no pods; it never throws. */
export function simulate(text: string, options: ReadOptions = {}): Trace {
  return simulateRead(readScenario(text, options));
}

/** `simulate` for a text that has already been read. */
export function simulateRead({ scenario, errors, warnings }: ReadResult): Trace {
  if (!scenario) return { ...emptyTrace(), errors, warnings };
  try {
    const trace = play(scenario);
    return { ...trace, warnings: [...warnings, ...trace.warnings] };
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const range = scenario.locate(error.path ?? scenario.manifests[0]?.path ?? [0]);
    return {
      ...emptyTrace(),
      kubernetes: scenario.features.version,
      errors: [{ field: null, message: error.message, ...range }],
      warnings,
    };
  }
}
