import { stringify } from 'yaml';
import type { TracePod } from '../pod.ts';
import { latestAt } from '../queries.ts';
import { timestamp } from './time.ts';

const TIME_KEYS = new Set(['startedAt', 'finishedAt', 'startTime', 'lastTransitionTime']);

/** Keys sorted, lists not indented and lines not folded. */
const AS_KUBECTL = { sortMapEntries: true, indentSeq: false, lineWidth: 0 };

/** The metadata and status of `kubectl get pod -o yaml` at `time`. */
export function statusYaml(pod: TracePod, time: number): string {
  const change = latestAt(pod.statuses, time);
  if (!change) return '';
  const { status, deletion } = change;
  const metadata = {
    name: pod.name,
    namespace: pod.namespace,
    creationTimestamp: timestamp(pod.createdAt),
    // The API stores the end of the grace period, not the time of the request.
    ...(deletion && {
      deletionTimestamp: timestamp(deletion.at + deletion.grace),
      deletionGracePeriodSeconds: deletion.grace,
    }),
  };
  const served = JSON.stringify({ ...status, qosClass: pod.qosClass }, (key, value: unknown) => {
    if (TIME_KEYS.has(key) && typeof value === 'number') return timestamp(value);
    return Array.isArray(value) && value.length === 0 ? undefined : value;
  });
  return stringify({ metadata, status: JSON.parse(served) as unknown }, AS_KUBECTL);
}
