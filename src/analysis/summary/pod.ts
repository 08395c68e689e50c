import { formatSeconds } from '../../scenario/duration.ts';
import type { Activity, TracePod, TraceRun } from '../../trace/pod.ts';
import { activityAt } from '../../trace/queries.ts';
import { isTerminal } from '../../trace/status.ts';
import { counted } from '../../trace/wording.ts';
import { listed, type Clause } from './clause.ts';

/** Any other is best named by the pod's status, such as ImagePullBackOff. */
const OBSTACLES: Partial<Record<Activity, string>> = {
  pulling: 'is still pulling its image',
  creating: 'is still being created',
  starting: 'does not finish starting',
  running: 'has not passed its readiness probe',
  preStop: 'is being stopped',
  stopping: 'is being stopped',
  backOff: 'is in back-off',
  succeeded: 'has exited',
  failed: 'has failed',
};

const STOP_REASONS: Record<string, string> = {
  liveness: 'liveness probe',
  startup: 'startup probe',
  postStart: 'postStart failed',
  imageChanged: 'new image',
  resize: 'resize',
  restartAll: 'with all containers',
  dependency: 'with its dependency',
};

export function deletedAt(pod: TracePod): number {
  return pod.statuses.find(({ deletion }) => deletion)?.deletion?.at ?? pod.removedAt ?? Infinity;
}

/** How far a pod got by itself: Ready, finished, or stuck. */
export function lifeClauses(pod: TracePod): Clause[] {
  const deleted = deletedAt(pod);
  const rows = pod.rows.filter(({ at }) => at < deleted);
  const last = rows.at(-1);
  if (!last) return [];
  const after = (at: number): string => formatSeconds(at - pod.createdAt);
  const restarts = restartClauses([pod]);
  const ended = rows.find(({ phase }) => isTerminal(phase));
  if (ended?.phase === 'Succeeded')
    return [{ text: `Completes after ${after(ended.at)}`, bad: false, entry: ended.entry }, ...restarts];
  if (ended)
    return [{ text: `Fails after ${after(ended.at)}: ${failureOf(pod)}`, bad: true, entry: ended.entry }, ...restarts];

  const ready = rows.find(({ podReady }) => podReady);
  const stuck = obstacleOf(pod, deleted);
  if (!ready) return [{ ...stuck, text: `Never Ready: ${stuck.text}` }, ...restarts];
  const relapse = last.podReady ? [] : [{ ...stuck, text: `Ends up not Ready: ${stuck.text}` }];
  return [{ text: `Ready after ${after(ready.at)}`, bad: false, entry: ready.entry }, ...restarts, ...relapse];
}

/** What keeps a pod from being Ready just before `time`. */
export function obstacleOf(pod: TracePod, time: number): Clause {
  const row = pod.rows.findLast(({ at }) => at < time);
  const status = row?.status ?? 'Pending';
  for (const container of pod.containers) {
    const change = activityAt(container, time - 0.001);
    const done = change?.activity === 'succeeded' && container.kind === 'init';
    if (
      !change ||
      done ||
      change.activity === 'ready' ||
      change.activity === 'waiting' ||
      container.kind === 'ephemeral'
    )
      continue;
    const unfinished = change.activity === 'running' && container.kind === 'init';
    const obstacle = unfinished ? 'does not finish' : OBSTACLES[change.activity];
    const text = `${container.name} ${obstacle ?? `is in ${status.replace(/^Init:(?=\D)/, '')}`}`;
    return { text, bad: true, entry: change.entry };
  }
  const gated = status === 'Running' && pod.spec.readinessGates?.length;
  return {
    text: gated ? 'a readiness gate stays closed' : `it stays ${status}`,
    bad: true,
    entry: row?.entry ?? pod.createdEntry,
  };
}

function failureOf(pod: TracePod): string {
  const reason = pod.statuses.at(-1)?.status.reason;
  const sidecars = pod.containers.filter(({ kind }) => kind === 'sidecar').map(({ name }) => name);
  const run = pod.runs.findLast(({ exitCode, container }) => exitCode && !sidecars.includes(container));
  if (reason || !run) return reason ?? pod.rows.at(-1)?.status ?? 'Error';
  const stopped = STOP_REASONS[run.stop?.reason ?? ''];
  return `${run.container} ends with ${endOf(run)}${stopped ? ` (${stopped})` : ''}`;
}

function endOf({ reason, exitCode }: TraceRun): string {
  return reason === 'OOMKilled' || reason === 'StartError' ? reason : `exit ${exitCode}`;
}

/** The container that restarts most, and why it last did. */
export function restartClauses(pods: readonly TracePod[]): Clause[] {
  const restarts = new Map<string, { count: number; ended: TraceRun }>();
  for (const pod of pods) {
    const previous = new Map<string, TraceRun>();
    for (const run of pod.runs) {
      const ended = previous.get(run.container);
      if (ended) restarts.set(run.container, { count: (restarts.get(run.container)?.count ?? 0) + 1, ended });
      previous.set(run.container, run);
    }
  }
  const [worst, ...others] = [...restarts.values()].sort((a, b) => b.count - a.count);
  if (!worst) return [];
  const { count, ended } = worst;
  const { stop, finishedAt } = ended;
  const killed = stop?.killed && finishedAt ? `, killed after ${formatSeconds(finishedAt - stop.at)}` : '';
  const why = (STOP_REASONS[stop?.reason ?? ''] ?? endOf(ended)) + killed;
  const too = others.length > 0 ? `, ${listed(others.map((other) => other.ended.container))} too` : '';
  const text = `${ended.container} restarts ${['once', 'twice'][count - 1] ?? counted(count, 'time')} (${why})${too}`;
  return [
    { text, bad: ended.stop?.reason !== 'imageChanged' && ended.stop?.reason !== 'resize', entry: ended.exitEntry },
  ];
}

/** How the deleted pods stopped: the first that needed SIGKILL, or else the slowest. */
export function stopClauses(pods: readonly TracePod[]): Clause[] {
  let slowest: { took: number; run: TraceRun } | undefined;
  for (const pod of pods) {
    const deleted = deletedAt(pod);
    const runs = pod.runs.filter(({ finishedAt }) => deleted < (finishedAt ?? Infinity));
    const killed = runs.filter((run) => run.stop?.killed && run.finishedAt !== null);
    const [first] = killed;
    if (first) {
      const who = `${listed(killed.map((run) => run.container))} ${killed.length === 1 ? 'is' : 'are'}`;
      const text = `On delete, ${who} killed after ${formatSeconds(Math.round((first.finishedAt ?? 0) - deleted))}`;
      return [{ text, bad: true, entry: first.exitEntry }];
    }
    // 143 is the usual way to say that SIGTERM was obeyed.
    const failed = runs.find(({ exitCode, stop }) => stop?.signal && exitCode && exitCode !== 143);
    if (failed)
      return [
        { text: `On delete, ${failed.container} ends with ${endOf(failed)}`, bad: true, entry: failed.exitEntry },
      ];
    for (const run of runs) {
      const took = (run.finishedAt ?? Infinity) - deleted;
      if (!slowest || took > slowest.took) slowest = { took, run };
    }
  }
  if (!slowest) return [];
  const { took, run } = slowest;
  if (took === Infinity)
    return [{ text: `${run.container} is still stopping at the end`, bad: false, entry: run.stop?.entry ?? null }];
  return [
    {
      text: `On delete, ${pods.length === 1 ? 'it stops' : 'pods stop'} in ${formatSeconds(took)}`,
      bad: false,
      entry: run.exitEntry,
    },
  ];
}
