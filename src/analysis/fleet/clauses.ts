import type { TraceAutoscaler } from '../../trace/autoscaler.ts';
import type { TraceSidecarSet } from '../../trace/sidecar-set.ts';
import type { Trace } from '../../trace/trace.ts';
import { counted } from '../../trace/wording.ts';
import { type Clause, listed } from '../summary/clause.ts';

/** What the summary of a workload says of its SidecarSets and its autoscaler. */
export function fleetClauses(trace: Trace, workload: string): Clause[] {
  const sets = trace.sidecarSets.filter(({ changes }) =>
    changes.some(({ pod }) => trace.pods[pod]?.workload === workload),
  );
  const autoscalers = trace.autoscalers.filter((autoscaler) => autoscaler.workload === workload);
  return [...sets.flatMap(sidecarClauses), ...autoscalers.flatMap(autoscalerClauses)];
}

function sidecarClauses({ name, states, drifts, changes }: TraceSidecarSet): Clause[] {
  const drift = drifts.at(-1);
  if (drift)
    return [
      { text: `The canaries of ${name} drift to ${drift.count}, not ${drift.aim}`, bad: true, entry: drift.entry },
    ];
  const state = states.findLast(({ canaries, status }) => canaries && status.matchedPods > 0);
  if (!state?.canaries) return [];
  const { strategy, count } = state.canaries;
  const pods = `${count} of ${counted(state.status.matchedPods, 'pod')}`;
  const text = strategy === 'all' ? `The new ${name} reaches ${pods}` : `The canary of ${name} ends on ${pods}`;
  return [{ text, bad: false, entry: changes.findLast(({ at }) => at <= state.at)?.entry ?? null }];
}

function autoscalerClauses({ decisions, containers }: TraceAutoscaler): Clause[] {
  const of = (kind: string): typeof decisions => decisions.filter((decision) => decision.kind === kind);
  const [evicted, resized, held] = [of('evicted'), of('resized'), of('held')];
  const deeds = [
    ...(evicted.length > 0 ? [`evicts ${counted(evicted.length, 'pod')}`] : []),
    ...(resized.length > 0 ? [`makes ${counted(resized.length, 'resize')} in place`] : []),
  ];
  const first = evicted[0] ?? resized[0] ?? held[0];
  const idle = held.length > 0 ? 'has to hold every update back' : 'changes no running pod';
  const ignored = containers.filter((container) => container.ignored.at(-1)?.to === null);
  const unseen = ignored[0]?.ignored.at(-1);
  return [
    {
      text: `VPA ${deeds.join(' and ') || idle}`,
      bad: deeds.length === 0 && held.length > 0,
      entry: first?.entry ?? null,
    },
    ...(unseen
      ? [
          {
            text: `It ignores the native sidecar ${listed(ignored.map(({ name }) => name))}`,
            bad: true,
            entry: unseen.entry,
          },
        ]
      : []),
  ];
}
