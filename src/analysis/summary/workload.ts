import { formatSeconds } from '../../scenario/duration.ts';
import type { TracePod } from '../../trace/pod.ts';
import { latestAt } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import type { TraceWorkload } from '../../trace/workloads.ts';
import { counted } from '../../trace/wording.ts';
import { listed, type Clause } from './clause.ts';
import { deletedAt, lifeClauses, obstacleOf, restartClauses } from './pod.ts';

export function jobClauses(jobs: Trace['jobs'], pods: readonly TracePod[]): Clause[] {
  const job = jobs.find(({ outcome }) => outcome === 'Failed') ?? jobs[0];
  const [first] = pods;
  if (!job || !first) return [];
  const failures = pods.filter((pod) => pod.rows.at(-1)?.phase === 'Failed').length;
  const rest = [
    ...(failures > 0
      ? [{ text: `${counted(failures, 'pod')} ${failures === 1 ? 'fails' : 'fail'}`, bad: false, entry: null }]
      : []),
    ...restartClauses(pods),
  ];
  const ended = jobs.filter(({ outcome }) => outcome === job.outcome).length;
  const { entry } = job;
  if (job.outcome === null) return [unfinishedJob(pods, job.entry), ...rest];
  const bad = job.outcome === 'Failed';
  const reason = bad && job.reason ? `: ${job.reason}` : '';
  if (jobs.length > 1)
    return [{ text: `${ended} of ${jobs.length} Jobs ${bad ? 'fail' : 'complete'}${reason}`, bad, entry }, ...rest];
  const took = formatSeconds((job.at ?? 0) - first.createdAt);
  return [{ text: `The Job ${bad ? 'fails' : 'completes'} after ${took}${reason}`, bad, entry }, ...rest];
}

function unfinishedJob(pods: readonly TracePod[], entry: number): Clause {
  const pod = pods.at(-1) as TracePod;
  const apps = pod.containers.filter(({ kind }) => kind === 'app');
  const done = apps.filter(({ activities }) => activities.at(-1)?.activity === 'succeeded').map(({ name }) => name);
  const running = pod.runs.filter(
    ({ finishedAt, container }) => finishedAt === null && apps.some(({ name }) => name === container),
  );
  const text = 'The Job does not finish';
  if (running[0] && done.length > 0) {
    const who = `${listed(running.map(({ container }) => container))} ${running.length === 1 ? 'outlives' : 'outlive'}`;
    return { text: `${text}: ${who} ${listed(done)}`, bad: true, entry: running[0].startEntry };
  }
  if (running[0])
    return { text: `${text}: ${running[0].container} keeps running`, bad: true, entry: running[0].startEntry };
  if (done.length === apps.length) return { text: `${text} before the run ends`, bad: false, entry };
  const obstacle = obstacleOf(pod, deletedAt(pod));
  return { ...obstacle, text: `${text}: ${obstacle.text}` };
}

/** How a replicated workload came up, and how its last rollout went. */
export function replicaClauses(trace: Trace, workload: TraceWorkload, pods: readonly TracePod[]): Clause[] {
  const [first] = pods;
  if (!first) return [];
  const up = workload.counts.find(({ desired, ready }) => desired > 0 && ready >= desired);
  if (!up) return lifeClauses(pods.find((pod) => !pod.rows.some(({ podReady }) => podReady)) ?? first);
  const text = `${up.desired === 1 ? '' : `${counted(up.desired, 'pod')} `}Ready after ${formatSeconds(up.at - first.createdAt)}`;
  const entry = first.rows.find(({ podReady }) => podReady)?.entry ?? null;
  return [{ text, bad: false, entry }, ...rolloutClauses(trace, workload, pods), ...restartClauses(pods)];
}

function rolloutClauses(trace: Trace, { counts, marks }: TraceWorkload, pods: readonly TracePod[]): Clause[] {
  const revision = pods.at(-1)?.revision;
  const fresh = pods.filter((pod) => pod.revision === revision);
  const [first] = fresh;
  if (!first || fresh.length === pods.length) return [];
  // A Recreate rollout or a StatefulSet's begins by deleting, well before its first new pod.
  const trigger = trace.actions.findLast(
    (action) => action.at <= first.createdAt && ['rollout', 'setImage', 'patch'].includes(action.do),
  );
  const began = trigger?.at ?? first.createdAt;
  const done = counts.find(
    ({ at, desired, current, updated, available }) =>
      at > first.createdAt && desired > 0 && updated === desired && current === desired && available >= desired,
  );
  const entry = marks.findLast(({ at }) => at <= (done?.at ?? Infinity))?.entry ?? first.createdEntry;
  if (!done) {
    const stuck = fresh.find((pod) => !pod.rows.some(({ podReady }) => podReady));
    if (!stuck) return [{ text: `The rollout reaches ${counted(fresh.length, 'pod')}`, bad: false, entry }];
    const obstacle = obstacleOf(stuck, deletedAt(stuck));
    return [{ ...obstacle, text: `The rollout does not finish: ${obstacle.text}` }];
  }
  const fewest = counts
    .filter(({ at }) => at >= began && at <= done.at)
    .reduce((least, { available }) => Math.min(least, available), latestAt(counts, began)?.available ?? Infinity);
  const floor = fewest === 0 ? 'and for a while no pod is' : `with at least ${fewest} of ${done.desired}`;
  return [
    { text: `The rollout takes ${formatSeconds(done.at - began)}, ${floor} available`, bad: fewest === 0, entry },
  ];
}
