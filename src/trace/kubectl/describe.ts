import type { Container, Labels } from '../../scenario/model/pod.ts';
import type { TracePod } from '../pod.ts';
import { latestAt } from '../queries.ts';
import { containerStatusOf, isTerminal } from '../status.ts';
import { describeContainer, describeFields } from './describe-container.ts';
import { eventsAt, lastSeen } from './events.ts';
import { alignColumns } from './table.ts';
import { age, describedTime } from './time.ts';

/** What `kubectl describe pod` prints at `time`, less what has no bearing on the lifecycle. */
export function describePod(pod: TracePod, time: number): string {
  const change = latestAt(pod.statuses, time);
  if (!change) return '';
  const { status, deletion } = change;
  const { spec, labels } = latestAt(pod.specChanges, time) ?? pod;
  const terminating = isTerminal(status.phase) ? null : deletion;
  const describeAll = (containers: Container[] = []): string[] =>
    containers.flatMap((container) => describeContainer(container, containerStatusOf(status, container.name)));
  const conditions = status.conditions.map((condition) => [condition.type, condition.status]);
  const events = describeEvents(pod, time);

  return describeFields([
    ['Name', pod.name],
    ['Namespace', pod.namespace],
    ['Node', status.startTime === undefined ? '<none>' : (pod.node ?? '<none>')],
    ['Start Time', status.startTime === undefined ? undefined : describedTime(status.startTime)],
    ['Labels', describeLabels(labels)],
    ['Status', terminating ? `Terminating (lasts ${lasts(time - terminating.at - terminating.grace)})` : status.phase],
    ['Termination Grace Period', terminating ? `${terminating.grace}s` : undefined],
    ['Reason', status.reason],
    ['Message', status.message],
    ['IP', status.podIP ?? ''],
    ['Init Containers', describeAll(spec.initContainers)],
    ['Sidecar Containers', describeAll(spec.sidecarContainers)],
    ['Containers', describeAll(spec.containers)],
    ['Ephemeral Containers', describeAll(spec.ephemeralContainers)],
    ['Conditions', conditions.length > 0 ? alignColumns([['Type', 'Status'], ...conditions]) : []],
    ['QoS Class', pod.qosClass],
    ['Events', events.length > 0 ? events : '<none>'],
  ]).join('\n');
}

/** kubectl counts from the deletion timestamp, which is in the future until the grace period ends. */
function lasts(elapsed: number): string {
  return elapsed <= -2 ? '<invalid>' : age(elapsed);
}

function describeLabels(labels: Labels): string {
  return (
    Object.entries(labels)
      .map(([key, value]) => `${key}=${value}`)
      .sort()
      .join(', ') || '<none>'
  );
}

function describeEvents(pod: TracePod, time: number): string[] {
  const rows = eventsAt(pod, time).map((event) => [event.type, event.reason, lastSeen(event, time), event.message]);
  if (rows.length === 0) return [];
  return alignColumns([['Type', 'Reason', 'Age', 'Message'], ['----', '------', '----', '-------'], ...rows], 2);
}
