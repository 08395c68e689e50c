import { formatSeconds } from '../../scenario/duration.ts';
import type { RecordedPod, Run, Take } from '../../trace/recording.ts';
import type { Recording } from './recording.ts';

export interface Difference {
  at: number;
  /** The pod, or `pod/container`; `Job` or `API server` for the rest. */
  lane: string;
  what: string;
  real: string;
  predicted: string;
}

/** Two relist periods and a container start: real takes of one scenario differ by this much. */
export const TOLERANCE = 2.5;
/** A longer wait for a restart went through the kubelet's randomised retry. */
const JITTERED_WAIT = 5;
/** How much that retry can add. */
const JITTER = 15;

const MOMENTS = [
  ['startedAt', 'starts'],
  ['signalledAt', 'is signalled'],
  ['finishedAt', 'exits'],
] as const;

/** Where a prediction departs from a real take by more than real takes do from each other, in time order. */
export function differencesOf(
  real: Take,
  predicted: Take,
  duration: number,
  source: Recording['source'],
): Difference[] {
  const refusal = ({ errors }: Take): string =>
    errors
      .map(({ field, message }) => (field ? `${field}: ${message.split(':')[0]}` : message))
      .sort()
      .join('; ') || 'accepted';
  if (real.errors.length + predicted.errors.length > 0)
    return unequal(0, 'API server', 'verdict', refusal(real), refusal(predicted));

  const outcomes = ({ jobs }: Take): string =>
    jobs
      .map(({ outcome, reason }) => (outcome === 'Failed' ? `Failed (${reason})` : (outcome ?? 'unfinished')))
      .join(', ');
  const twins = pairPods(real.pods, predicted.pods);
  return [
    ...unequal(real.jobs[0]?.at ?? duration, 'Job', 'outcome', outcomes(real), outcomes(predicted)),
    ...unequal(duration, 'API server', 'pods created', String(real.pods.length), String(predicted.pods.length)),
    ...twins.flatMap(([pod, twin]) => podDifferences(pod, twin, duration, source)),
  ].sort((a, b) => a.at - b.at);
}

/** The take that a prediction is nearest to, with their differences. */
export function nearestTake(
  { takes, source, duration }: Recording,
  predicted: Take & { duration: number },
): { take: Take; differences: Difference[] } {
  const watched = Math.min(duration ?? Infinity, predicted.duration);
  const compared = takes.map((take) => ({ take, differences: differencesOf(take, predicted, watched, source) }));
  return compared.reduce((best, next) => (next.differences.length < best.differences.length ? next : best));
}

function unequal(at: number, lane: string, what: string, real: string, predicted: string): Difference[] {
  return real === predicted ? [] : [{ at, lane, what, real, predicted }];
}

/** Controllers pick among equal pods at random, so each pod is paired with the one whose life is most like its own. */
function pairPods(real: RecordedPod[], predicted: RecordedPod[]): [RecordedPod, RecordedPod][] {
  const left = new Set(predicted);
  const endOf = ({ removedAt }: RecordedPod): number => removedAt ?? Number.MAX_SAFE_INTEGER;
  return real.flatMap((pod) => {
    const lateness = (other: RecordedPod): number => Math.max(Math.abs(other.createdAt - pod.createdAt), TOLERANCE);
    const [twin] = [...left].sort(
      (a, b) => lateness(a) - lateness(b) || Math.abs(endOf(a) - endOf(pod)) - Math.abs(endOf(b) - endOf(pod)),
    );
    return twin && left.delete(twin) ? [[pod, twin] as [RecordedPod, RecordedPod]] : [];
  });
}

function podDifferences(
  real: RecordedPod,
  predicted: RecordedPod,
  duration: number,
  source: Recording['source'],
): Difference[] {
  const runsOf = ({ runs }: RecordedPod, name: string): Run[] =>
    runs.filter(({ container }) => container === name).sort((a, b) => a.startedAt - b.startedAt);
  const names = new Set([...real.runs, ...predicted.runs].map(({ container }) => container));
  const slackAt = slackOf(real);
  const moment = (
    lane: string,
    what: string,
    actual: number | null | undefined,
    expected: number | null | undefined,
  ): Difference[] => {
    const at = Math.min(actual ?? Infinity, expected ?? Infinity);
    // What comes after the end of the recording is not a difference, so neither is what may have slipped past it.
    const gap = Math.min(Math.max(actual ?? Infinity, expected ?? Infinity), duration) - at;
    const show = (time: number | null | undefined): string =>
      time === null || time === undefined || time > duration ? 'never' : `at ${formatSeconds(time)}`;
    return gap > slackAt(at) ? [{ at, lane, what, real: show(actual), predicted: show(expected) }] : [];
  };
  const firstRow = (pod: RecordedPod, test: (row: RecordedPod['rows'][number]) => boolean): number | undefined =>
    pod.rows.find(test)?.at;

  const differences = [
    ...moment(
      real.name,
      'is Ready',
      firstRow(real, (row) => row.podReady),
      firstRow(predicted, (row) => row.podReady),
    ),
    ...['Succeeded', 'Failed'].flatMap((phase) =>
      moment(
        real.name,
        `is ${phase}`,
        firstRow(real, (row) => row.phase === phase),
        firstRow(predicted, (row) => row.phase === phase),
      ),
    ),
    ...moment(real.name, 'is removed', real.removedAt, predicted.removedAt),
  ];
  for (const name of names) {
    const lane = `${real.name}/${name}`;
    const [actual, expected] = [runsOf(real, name), runsOf(predicted, name)];
    for (let index = 0; index < Math.max(actual.length, expected.length); index++) {
      const [one, other] = [actual[index], expected[index]];
      for (const [key, verb] of one && other ? MOMENTS : MOMENTS.slice(0, 1)) {
        // The API shows no signals, and nothing of a force-deleted pod's last moments.
        const isHidden =
          source === 'api' && (key === 'signalledAt' || (one?.[key] === null && real.removedAt !== null));
        if (!isHidden) differences.push(...moment(lane, `run ${index + 1} ${verb}`, one?.[key], other?.[key]));
      }
      if (one?.finishedAt != null && other?.finishedAt != null) {
        differences.push(
          ...unequal(one.finishedAt, lane, `run ${index + 1} exit code`, String(one.exitCode), String(other.exitCode)),
        );
      }
    }
  }
  return differences;
}

/** The allowance at a time: it grows with each back-off before it, as their jitter adds up. */
function slackOf({ runs }: RecordedPod): (at: number) => number {
  const jitteredSince = runs.flatMap(({ container, finishedAt }) => {
    const next = runs.find((run) => run.container === container && finishedAt !== null && run.startedAt > finishedAt);
    return next && finishedAt !== null && next.startedAt - finishedAt > JITTERED_WAIT
      ? [finishedAt + JITTERED_WAIT]
      : [];
  });
  return (at) => TOLERANCE + JITTER * jitteredSince.filter((since) => since <= at).length;
}

export function verdictOn({ length }: Difference[]): string {
  const allowance = `${TOLERANCE} s and the kubelet's back-off jitter`;
  return length === 0
    ? `No differences beyond ${allowance}.`
    : `${length} ${length === 1 ? 'difference' : 'differences'} beyond ${allowance}.`;
}
