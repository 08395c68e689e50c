import { formatSeconds } from '../../../scenario/duration.ts';
import { counted } from '../../../trace/wording.ts';
import type { Sighting } from '../finding.ts';
import type { Subject } from '../subject.ts';

export function trafficAfterStop(subject: Subject): Sighting | undefined {
  const { name, trace, pod, spec } = subject;
  const [refusal] = subject.entries('traffic-stopped');
  if (!refusal) return;
  const failed = trace.traffic
    .filter(({ workloads }) => workloads.includes(pod.workload))
    .flatMap(({ spans }) => spans)
    .reduce((sum, span) => sum + (span.failure === 'stopped' ? span.failed : 0), 0);
  if (failed === 0) return;
  const { traffic } = subject.scenario.settings;
  const lag = Number(refusal.data?.lag);
  const isLagSet = typeof traffic === 'object' && traffic.routingLag !== undefined;
  const isSaid = subject.fact('shutdown')?.basis === 'user';
  const isDelayed = JSON.stringify(spec.lifecycle?.preStop ?? {}).includes('sleep');
  // Hardly any pod has a preStop sleep. That is worth a warning once the text says something about stopping or traffic.
  const isUnasked = trace.defaultStory && !traffic && !isDelayed && !isSaid;
  return {
    severity: isUnasked ? 'note' : 'error',
    message: `${name} stops listening ${formatSeconds(lag - Number(refusal.data?.early))} after its pod is deleted, but routers go on sending for ${formatSeconds(lag)}: ${counted(failed, 'request')} refused.`,
    entry: refusal.id,
    assumption: !isLagSet
      ? `It is assumed that routers take ${formatSeconds(lag)} to hear of a deletion.`
      : isSaid
        ? undefined
        : subject.assumed('servesAfterSignal'),
    source: subject.locate('lifecycle', 'preStop'),
  };
}

export function preStopExhaustsGrace(subject: Subject): Sighting | undefined {
  const { name } = subject;
  for (const run of subject.runs) {
    const { stop } = run;
    const hook = stop && subject.hooks.find((one) => one.hook === 'preStop' && one.from >= stop.at);
    if (!stop || !hook || hook.to === null || hook.from > subject.endOf(run)) continue;
    if (subject.entries('container-frozen', run).length > 0) continue;
    const took = Math.floor(hook.to - hook.from);
    const lead = `The preStop hook of ${name}`;
    const grace = `grace period of ${formatSeconds(stop.grace)}`;
    const source = subject.locate('lifecycle', 'preStop');
    if (hook.outcome === 'abandoned') {
      const message = `${lead} is still running when the ${grace} ends. It is cut off, and ${name} gets only 2 s to shut down.`;
      return { severity: 'error', message, entry: hook.entry, source };
    }
    const [expiry] = subject.entries('grace-expired', run);
    const isStopping = subject.entries('shutdown-started', run).length + subject.entries('trap-run', run).length > 0;
    if (!expiry || took < 1 || !isStopping) continue;
    return {
      severity: 'error',
      message: `${lead} uses ${formatSeconds(took)} of the ${grace}. The ${formatSeconds(Number(expiry.data?.left))} that remain are too few for ${name} to shut down, so it is killed.`,
      entry: expiry.id,
      assumption: subject.assumed('shutdown'),
      source,
    };
  }
  return undefined;
}
