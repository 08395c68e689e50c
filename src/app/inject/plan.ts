import { writeDuration } from '../../scenario/duration.ts';
import type { Verb } from '../../scenario/format/actions.ts';
import { findContainer } from '../../scenario/model/containers.ts';
import type { TracePod } from '../../trace/pod.ts';
import { existsAt, runsOf } from '../../trace/queries.ts';
import type { Trace, TraceAction } from '../../trace/trace.ts';
import type { Aim, Failure } from './failures.ts';

/** An instant on a lane. Null leaves the choice open. */
export interface Place {
  at: number;
  pod: number | null;
  container: string | null;
}

type Written = Record<string, unknown>;

/** With the playhead still at zero there is nothing to strike, so a failure comes this long after the start. */
const SETTLE_SECONDS = 5;

function livePods(trace: Trace, { workload }: TracePod, at: number): TracePod[] {
  return trace.pods.filter((pod) => pod.workload === workload && existsAt(pod, at));
}

export function aimAt(trace: Trace, place: Place): Aim | null {
  const pod = trace.pods[place.pod ?? -1] ?? trace.pods.find((pod) => existsAt(pod, place.at)) ?? trace.pods[0];
  const container = pod && (findContainer(pod.spec, place.container ?? '') ?? pod.spec.containers[0]);
  if (!pod || !container) return null;
  return { pod, container, replicas: livePods(trace, pod, Math.max(place.at, pod.createdAt)).length };
}

export function timeOf({ ahead }: Failure, { pod, container }: Aim, at: number): number {
  if (at > 0 || ahead) return Math.round(at * 10) / 10;
  const [run] = runsOf(pod, container.name);
  if (!run) return Math.round(pod.createdAt) + SETTLE_SECONDS;
  const halfway = (run.startedAt + (run.finishedAt ?? Infinity)) / 2;
  return Math.min(Math.ceil(run.startedAt) + SETTLE_SECONDS, Math.round(halfway * 10) / 10);
}

/** The actions to add. The first one ends the default story, whose own actions are therefore written out too. */
export function planActions(trace: Trace, verb: Verb, failure: Failure, aim: Aim, at: number): Written[] {
  const { pod, container } = aim;
  const { scope, fields } = failure;
  const index = livePods(trace, pod, at).indexOf(pod);
  const ofOnePod = (scope === 'pod' || scope === 'container') && !pod.workload.startsWith('pod/');
  const action = {
    at: writeDuration(at * 1000),
    do: verb,
    ...(scope !== 'cluster' && targetOf(trace, pod)),
    ...(ofOnePod && (index >= 0 || scope === 'pod') && { pod: Math.max(0, index) }),
    ...(scope === 'container' && { container: container.name }),
    ...fields?.(aim),
  };
  const story = trace.actions.flatMap((step) => {
    const replaced = step.do === verb && trace.pods[step.pods[0] ?? -1] === pod && at < step.at;
    const written = writtenStep(trace, step);
    return written && !replaced ? [{ seconds: step.at, written }] : [];
  });
  return [...story, { seconds: at, written: action }]
    .sort((a, b) => a.seconds - b.seconds)
    .map(({ written }) => written);
}

/** A step of the default story as an action of the Scenario; null for a step that is written there already. */
export function writtenStep(trace: Trace, step: TraceAction): Written | null {
  const subject = trace.pods[step.pods[0] ?? -1];
  if (step.index !== null || !subject) return null;
  return { at: writeDuration(step.at * 1000), do: step.do, ...targetOf(trace, subject) };
}

function targetOf(trace: Trace, { workload }: TracePod): Written {
  return trace.workloadNames.length > 1 ? { target: workload } : {};
}
