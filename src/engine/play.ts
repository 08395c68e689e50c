import { LIMITS } from '../scenario/limits.ts';
import type { Scenario } from '../scenario/model/scenario.ts';
import { isTerminal } from '../trace/status.ts';
import type { Trace } from '../trace/trace.ts';
import { perform } from './actions/perform.ts';
import { scheduleActions } from './actions/schedule.ts';
import { traffic } from './actions/traffic/traffic.ts'; // on demand: services
import { addOnsFor } from './add-ons/index.ts';
import { Cluster } from './cluster.ts';
import { Context, type PlayOptions } from './context.ts';
import { playDrill } from './drills.ts'; // on demand: drills
import { rehearsalFor } from './rehearsal.ts';
import { LimitGuard } from './run-limits.ts';
import { Settling, storyWaits } from './story.ts';

/** One run of a scenario, which can be advanced bit by bit. */
class Simulation {
  readonly context: Context;
  readonly cluster: Cluster;
  private readonly guard: LimitGuard;

  constructor(scenario: Scenario, defaultStory: boolean, options: PlayOptions) {
    this.context = new Context(scenario, options, defaultStory);
    this.guard = new LimitGuard(this.context);
    const mayHaveTraffic = scenario.settings.traffic || scenario.manifests.some(({ kind }) => kind === 'Service');
    this.cluster = new Cluster(this.context, [...(mayHaveTraffic ? [traffic] : []), ...addOnsFor(scenario)]);
    scheduleActions(this.cluster);
    this.cluster.start();
  }

  advance = (until: number): void => this.context.clock.run(Math.round(until), () => this.guard.check(until));

  finish(): Trace {
    this.cluster.finish();
    const { recorder, seconds, isDefaultStory } = this.context;
    return { ...recorder.trace, duration: seconds, defaultStory: isDefaultStory };
  }
}

const roundUp = (ms: number, step: number): number => Math.ceil(ms / step) * step;

/** Plays a scenario. Throws `LimitExceeded`. */
export function play(scenario: Scenario, options: PlayOptions = {}): Trace {
  rehearse(scenario, options);
  const { drill } = scenario.settings;
  if (drill) {
    const run = new Simulation(scenario, false, options);
    playDrill(drill, run.cluster, run.advance);
    return run.finish();
  }
  const duration =
    scenario.settings.duration ??
    addOnsFor(scenario)
      .map((addOn) => addOn.defaultDuration?.(scenario))
      .find((found) => found !== undefined);
  const defaultStory = duration === undefined && scenario.actions.length === 0;
  const run = new Simulation(scenario, defaultStory, options);
  if (duration !== undefined) {
    run.advance(duration);
    return run.finish();
  }

  if (!(defaultStory && comesToRest(run))) run.advance(lengthByTrial(scenario, defaultStory, options));
  if (defaultStory || scenario.settings.teardown) deleteEverything(run);
  return run.finish();
}

/** What V8 learns lasts as long as the process. */
let hasRehearsed = false;

function rehearse(scenario: Scenario, options: PlayOptions): void {
  const rehearsal = hasRehearsed ? null : rehearsalFor(scenario);
  if (!rehearsal) return;
  hasRehearsed = true;
  try {
    const run = new Simulation(rehearsal.scenario, false, options);
    run.advance(rehearsal.duration);
    deleteEverything(run);
    run.finish();
  } catch {
    // Whatever is wrong with the scenario is for the run itself to report.
  }
}

/** How long a story goes on after its last turning point. */
const SHOWN_AFTER = { stuck: 45_000, ready: 10_000, finished: 3000 };

/**
 * Plays for as long as the story is sure to last. True if all pods are Ready by then and nothing is left to happen, which
 * spares the trial.
 */
function comesToRest({ cluster, context, advance }: Simulation): boolean {
  const settling = new Settling(cluster, storyWaits(context.scenario));
  const pods = cluster.api.pods.present;
  for (;;) {
    const lastAt = settling.lastPlainTurn();
    if (lastAt === null || pods.size === 0 || [...pods].some(({ spec }) => spec.restartPolicy !== 'Always'))
      return false;
    const end = roundUp(lastAt + SHOWN_AFTER.ready, 5000);
    if (context.clock.now >= end) return context.clock.isIdle && [...pods].every(({ isReady }) => isReady);
    advance(end);
  }
}

/** Only a trial can tell whether a pod that looks settled stays so. */
function lengthByTrial(scenario: Scenario, defaultStory: boolean, options: PlayOptions): number {
  const trial = new Simulation(scenario, defaultStory, { ...options, outcomesOnly: true });
  const settledAt = new Settling(trial.cluster, storyWaits(scenario)).run(trial.advance);
  const live = [...trial.cluster.api.pods.present].filter(({ status }) => !isTerminal(status.phase));
  const isStuck =
    trial.cluster.operations > 0 ||
    live.some((pod) => !pod.isReady) ||
    trial.context.recorder.trace.jobs.some(({ outcome }) => !outcome);
  return roundUp(settledAt + SHOWN_AFTER[isStuck ? 'stuck' : live.length > 0 ? 'ready' : 'finished'], 5000);
}

/** The default story's last act. A Job is left as it is, since whether it ends is its story. */
function deleteEverything({ cluster, context, advance }: Simulation): void {
  const running = new Set(
    [...cluster.api.pods.present].filter(({ isActive }) => isActive).map(({ workload }) => workload),
  );
  const doomed = cluster.api.objects.all.filter(
    ({ reference, manifest }) => running.has(reference) && manifest.kind !== 'Job' && manifest.kind !== 'CronJob',
  );
  if (doomed.length === 0) return;
  for (const { reference } of doomed)
    perform(cluster, { action: { do: 'delete', target: reference }, index: null, path: null, serial: 0, cause: null });

  const pods = [...cluster.api.pods.present].filter(({ workload }) =>
    doomed.some(({ reference }) => reference === workload),
  );
  const deletedAt = context.clock.now;
  const longestGrace = pods.reduce(
    (longest, { spec }) => Math.max(longest, spec.terminationGracePeriodSeconds * 1000),
    0,
  );
  // A pod whose postStart hangs is never removed.
  const giveUpAt = Math.min(deletedAt + longestGrace + 30_000, LIMITS.durationMs);
  while (context.clock.now < giveUpAt && pods.some(({ removed }) => !removed)) {
    advance(context.clock.now + Math.max(1000, (context.clock.now - deletedAt) / 20));
  }
  advance(roundUp(context.clock.now + 2000, 5000));
}
