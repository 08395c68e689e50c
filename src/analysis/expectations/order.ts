import { formatSeconds } from '../../scenario/duration.ts';
import type { Expectation } from '../../scenario/format/expectations.ts';
import type { TracePod } from '../../trace/pod.ts';
import { runsOf } from '../../trace/queries.ts';
import { type Evidence, nameIn, overall, type Stated, unmet, type Verdict } from './verdict.ts';

type Progress = NonNullable<Expectation['is']>;

/** The earlier container, then the later one. */
export function inOrder(subject: string, { before, after }: Expectation): [string, string] {
  return before === undefined ? [after ?? '', subject] : [subject, before];
}

function firstReached(pod: TracePod, name: string, progress: Progress): number | undefined {
  const runs = runsOf(pod, name);
  const { activities = [] } = pod.containers.find((container) => container.name === name) ?? {};
  switch (progress) {
    case 'running':
      return runs[0]?.startedAt;
    case 'started':
      return activities.find(({ activity }) => activity === 'running' || activity === 'ready')?.at;
    case 'listening':
      return runs.flatMap(({ process }) => process.listeners)[0]?.from;
    case 'ready':
      return activities.find(({ activity }) => activity === 'ready')?.at;
    case 'finished':
      return runs.find(({ exitCode }) => exitCode === 0)?.finishedAt ?? undefined;
  }
}

export function startOrder(expected: Stated<'starts'>, evidence: Evidence): Verdict {
  const [earlier, later] = inOrder(expected.starts, expected);
  const { is: progress = 'running' } = expected;
  const verdicts = evidence.pods.map((pod) => {
    const [run] = runsOf(pod, later);
    if (!run) return undefined;
    const starts = `${nameIn(evidence, pod, later)} starts at ${formatSeconds(run.startedAt)}`;
    const reached = firstReached(pod, earlier, progress);
    if (reached === undefined) return unmet(`${starts}, and ${earlier} is never ${progress}.`, run.startEntry);
    const message = `${starts}, ${gap(run.startedAt - reached)} ${earlier} is ${progress}.`;
    return { met: reached <= run.startedAt, message, entry: run.startEntry };
  });
  return overall(verdicts, `${later} never starts.`);
}

export function stopOrder(expected: Stated<'stops'>, evidence: Evidence): Verdict {
  const [earlier, later] = inOrder(expected.stops, expected);
  const verdicts = evidence.pods.map((pod) => {
    const run = runsOf(pod, later).at(-1);
    const other = runsOf(pod, earlier).at(-1);
    if (!run || run.finishedAt === null || !other) return undefined;
    const exits = `${nameIn(evidence, pod, later)} exits at ${formatSeconds(run.finishedAt)}`;
    if (other.finishedAt === null) return unmet(`${exits}, and ${earlier} runs on.`, run.exitEntry);
    const lead = run.finishedAt - other.finishedAt;
    return { met: lead > 0, message: `${exits}, ${gap(lead)} ${earlier} does.`, entry: run.exitEntry };
  });
  const hasRun = evidence.pods.some((pod) => runsOf(pod, earlier).length > 0);
  return overall(verdicts, hasRun ? `${later} never stops.` : `${earlier} never runs.`);
}

function gap(seconds: number): string {
  if (seconds === 0) return 'just as';
  return `${formatSeconds(Math.max(0.01, Math.abs(seconds)))} ${seconds > 0 ? 'after' : 'before'}`;
}

export function firstContainer({ firstContainer: wanted }: Stated<'firstContainer'>, { pods }: Evidence): Verdict {
  const verdicts = pods.map(({ name, spec, createdEntry }) => {
    const first = spec.containers[0]?.name;
    return { met: first === wanted, message: `containers[0] of ${name} is ${first}.`, entry: createdEntry };
  });
  return overall(verdicts, 'No pod is created.');
}
