import { kindOf } from '../../scenario/model/containers.ts';
import type { EntryId } from '../entry.ts';
import type { TracePod } from '../pod.ts';
import { existsAt, latestAt } from '../queries.ts';
import { hasCondition } from '../status.ts';
import type { Trace } from '../trace.ts';
import { age } from './time.ts';

export const POD_COLUMNS = ['NAME', 'READY', 'STATUS', 'RESTARTS', 'AGE'];

export interface PodLine {
  /** An index into `Trace.pods`. */
  pod: number;
  /** In the order of `POD_COLUMNS`. */
  cells: string[];
  entry: EntryId;
}

/** What `kubectl get pods` lists at `time`, sorted by name as the API server does. */
export function getPods(trace: Trace, time: number): PodLine[] {
  const lines = trace.pods.flatMap((pod, index) => {
    const row = existsAt(pod, time) ? latestAt(pod.rows, time) : undefined;
    if (!row) return [];
    const restartedAt = row.restarts > 0 ? lastRestart(pod, time) : null;
    const restarts = restartedAt === null ? `${row.restarts}` : `${row.restarts} (${age(time - restartedAt)} ago)`;
    return [
      { pod: index, cells: [pod.name, row.ready, row.status, restarts, age(time - pod.createdAt)], entry: row.entry },
    ];
  });
  return lines.sort((a, b) => ((a.cells[0] ?? '') < (b.cells[0] ?? '') ? -1 : 1));
}

/** Once the pod is initialized, the restarts of its finished init containers no longer count. */
function lastRestart(pod: TracePod, time: number): number | null {
  const status = latestAt(pod.statuses, time)?.status;
  if (!status) return null;
  const counted = hasCondition(status, 'Initialized')
    ? [
        ...status.initContainerStatuses.filter(({ name }) => kindOf(pod.spec, name) === 'sidecar'),
        ...status.containerStatuses,
      ]
    : status.initContainerStatuses;
  const exits = counted.flatMap(({ lastState }) => lastState.terminated?.finishedAt ?? []);
  return exits.length > 0 ? Math.max(...exits) : null;
}
