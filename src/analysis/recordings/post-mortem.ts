import { objectsOf, parseDocuments } from '../../scenario/input/documents.ts';
import type { PodSpec } from '../../scenario/model/pod.ts';
import { isPlain } from '../../scenario/plain.ts';
import type { Features } from '../../scenario/versions.ts';
import { columnsOf } from '../../trace/columns.ts';
import type { PodEvent } from '../../trace/recording.ts';
import { conditionOf, type PodStatus } from '../../trace/status.ts';
import {
  type ApiEvent,
  type ApiObject,
  containerStatusesOf,
  type ObservedPod,
  podEventOf,
  podStatusOf,
  runsShownBy,
  type Timeline,
  timelineFrom,
} from './api-objects.ts';

/** What a live pod's status and events show of its past. Times count from its creation. */
export interface PostMortem {
  pod: ObservedPod;
  status: PodStatus;
  spec: PodSpec;
  duration: number;
  /** Runs that have happened and that the status no longer shows. */
  forgottenRuns: number;
}

/** Null unless the text holds a pod with a status that shows something, as from `kubectl get pod -o yaml`. */
export function postMortemOf(text: string, features: Features): PostMortem | null {
  const objects = objectsOf(parseDocuments(text).documents).flatMap(({ value }) =>
    isPlain(value) && isPlain(value.metadata) ? [value as unknown as ApiEvent] : [],
  );
  const live = objects.find(
    ({ kind, status }) =>
      kind === 'Pod' && (Array.isArray(status?.containerStatuses) || Array.isArray(status?.initContainerStatuses)),
  );
  if (!live) return null;
  try {
    return reconstruct(
      live,
      objects.filter(({ kind }) => kind === 'Event'),
      features,
    );
  } catch (error) {
    // The reader ignores a status, so nothing has checked the types in one that was edited by hand.
    if (error instanceof TypeError) return null;
    throw error;
  }
}

function reconstruct(live: ApiObject, allEvents: ApiEvent[], features: Features): PostMortem {
  const { name, uid, creationTimestamp, deletionTimestamp } = live.metadata;
  const earliest = [...JSON.stringify(live.status).matchAll(/"(2\d{3}-\d\d-\d\dT[^"]+)"/g)]
    .map(([, stamp]) => stamp)
    .sort()[0];
  const timeOf = timelineFrom(Date.parse(creationTimestamp ?? earliest ?? '') || 0);
  const status = podStatusOf(live, timeOf);
  const spec = live.spec as PodSpec;
  const runs = runsShownBy(status).sort((a, b) => a.startedAt - b.startedAt);
  const own = allEvents.filter(
    ({ involvedObject: about }) => about?.name === name && (!about.uid || !uid || about.uid === uid),
  );
  const events = own.flatMap((event) => occurrencesOf(event, timeOf)).sort((a, b) => a.at - b.at);
  for (const { reason, container, at } of events) {
    const run = runs.find(
      (one) =>
        reason === 'Killing' &&
        one.container === container &&
        one.startedAt <= at &&
        at <= (one.finishedAt ?? Infinity),
    );
    if (run) run.signalledAt = at;
  }

  const times = [
    ...runs.map((run) => run.finishedAt ?? run.startedAt),
    ...events.map(({ at }) => at),
    ...status.conditions.map((condition) => condition.lastTransitionTime),
  ];
  const lastAt = Math.max(0, ...times);
  const row = columnsOf(spec, status, deletionTimestamp !== undefined, features);
  const since = Math.max(
    conditionOf(status, 'Ready')?.lastTransitionTime ?? 0,
    ...runs.map((run) => run.finishedAt ?? run.startedAt),
  );
  const forgottenRuns = containerStatusesOf(status).reduce(
    (sum, container) =>
      sum + Math.min(container.restartCount, runs.find((run) => run.container === container.name)?.attempt ?? 0),
    0,
  );
  return {
    pod: { name, createdAt: 0, removedAt: null, rows: [{ at: since, ...row }], runs, events },
    status,
    spec,
    duration: lastAt + Math.max(5, lastAt / 10),
    forgottenRuns,
  };
}

/** The API merges repeats of an event, and keeps the times of the first and the last. */
function occurrencesOf(event: ApiEvent, timeOf: Timeline): PodEvent[] {
  const times = new Set(
    [event.firstTimestamp, event.lastTimestamp, event.eventTime].flatMap((stamp) => timeOf(stamp) ?? []),
  );
  return [...times].map((at) => podEventOf(event, at));
}
