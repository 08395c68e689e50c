import { LIMITS } from '../scenario/limits.ts';
import { pathTo } from '../scenario/model/source.ts';
import type { TracePod } from '../trace/pod.ts';
import { type Context, LimitExceeded } from './context.ts';

/** A forecast is made each time that the trace has grown by this many entries. */
const FORECAST_EVERY = 20_000;
/** The longest back-off with its jitter, in seconds. */
const SLOWEST_RESTART = 330;
/** An exit, the decision to restart, the back-off and the start. */
const ENTRIES_PER_RESTART = 4;

/** Returns a check that throws `LimitExceeded` once a run of this length has passed a limit, or is bound to. */
export function limitGuard({ clock, trace, scenario }: Context): (until: number) => void {
  const refuse = (limit: number, unit: string): never => {
    const message = `The run needs more than the limit of ${limit.toLocaleString('en')} ${unit}. Shorten the duration, or use fewer pods.`;
    throw new LimitExceeded(message, scenario.settingsPath && pathTo(scenario.settingsPath, 'duration'));
  };
  let forecastAt = FORECAST_EVERY;
  return (until) => {
    if (clock.steps > LIMITS.clockSteps) refuse(LIMITS.clockSteps, 'steps');
    if (trace.entries.length > LIMITS.traceEntries) refuse(LIMITS.traceEntries, 'trace entries');
    if (trace.entries.length < forecastAt) return;
    forecastAt += FORECAST_EVERY;
    // Reaching a limit takes many seconds, so crash loops that nothing is going to end are refused ahead of time.
    if (scenario.actions.some(({ at = Infinity }) => at > clock.now)) return;
    const restarts = trace.pods.reduce((sum, pod) => sum + restartsToCome(pod, (until - clock.now) / 1000), 0);
    if (restarts * ENTRIES_PER_RESTART > LIMITS.traceEntries) refuse(LIMITS.traceEntries, 'trace entries');
  };
}

function restartsToCome({ spec, removedAt, containers, runs }: TracePod, seconds: number): number {
  if (spec.restartPolicy !== 'Always' || removedAt !== null) return 0;
  return containers.reduce((sum, { name, activities }) => {
    const run =
      activities.at(-1)?.activity === 'backOff' ? runs.findLast(({ container }) => container === name) : undefined;
    return run?.finishedAt ? sum + seconds / (SLOWEST_RESTART + run.finishedAt - run.startedAt) : sum;
  }, 0);
}
