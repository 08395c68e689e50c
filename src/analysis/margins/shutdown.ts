import { formatSeconds } from '../../scenario/duration.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Bench } from '../trials/bench.ts';
import { shortened } from '../trials/trial.ts';
import type { Margin } from './margin.ts';

/** More than the kubelet ever adds to a grace period. */
const OVERTIME = 60;

/** The seconds from a container's stop signal to its SIGKILL; null when it gets none. */
function timeGiven({ pods: [pod] }: Trace, container: string): number | null {
  const run = pod?.runs.findLast((each) => each.container === container);
  if (run?.stop?.reason !== 'pod' || !run.stop.killed || run.finishedAt === null) return null;
  return Math.round(run.finishedAt - (run.signalledAt ?? run.finishedAt));
}

/** What preStop hooks and the containers that stop first leave of the grace period. */
export function shutdownMargin([bench]: [Bench, ...Bench[]], container: string): Margin | null {
  const { steadyAt, pod } = bench;
  if (steadyAt === null) return null;
  const tooLong = pod.spec.terminationGracePeriodSeconds + OVERTIME;
  const stopIn = (value?: number): ReturnType<Bench['play']> =>
    bench.play({
      actions: [bench.deletion(steadyAt)],
      ...(value !== undefined && { behaviour: { key: bench.behaviourKey(container), field: 'shutdown', value } }),
      duration: steadyAt + tooLong,
    });

  const asItIs = stopIn();
  const isExceeded = timeGiven(asItIs.trace, container) !== null;
  const seconds = timeGiven((isExceeded ? asItIs : stopIn(tooLong)).trace, container);
  if (seconds === null) return null;
  const { trial, trace } = isExceeded ? asItIs : stopIn(seconds + 1);
  return {
    kind: 'shutdown',
    container,
    seconds,
    isExceeded,
    text: `Has ${formatSeconds(seconds)} to shut down`,
    beyond: isExceeded
      ? 'It does not exit in that time, and gets SIGKILL.'
      : `At ${formatSeconds(seconds + 1)}, it gets SIGKILL first.`,
    failing: shortened(trial, trace),
  };
}
