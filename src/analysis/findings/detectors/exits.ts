import type { Sighting } from '../finding.ts';
import { FOR_EVER } from '../lasting.ts';
import type { Subject } from '../subject.ts';

export function oomKilled(subject: Subject): Sighting | undefined {
  const { name } = subject;
  const run = subject.runs.find(({ reason }) => reason === 'OOMKilled');
  if (!run) return;
  const [kill] = subject.entries('oom-killed', run);
  const affected = subject.others.filter(({ needs }) => needs.some(({ provider }) => provider === name));
  const names = affected.map((other) => other.name).join(' and ');
  const consequence =
    subject.entries('mount-lost').length > 0
      ? ` The mount that it served to ${names} stays dead until the pod is replaced.`
      : ` That also hits ${names}, which ${affected.length > 1 ? 'need' : 'needs'} it.`;
  return {
    severity: 'error',
    message:
      (kill?.text ?? `${name} is killed for using too much memory.`) +
      (names && subject.kind !== 'init' ? consequence : ''),
    entry: kill?.id ?? run.exitEntry,
    source: kill?.source ?? subject.locate('resources', 'limits', 'memory'),
  };
}

export function exitsZeroAndRestarts(subject: Subject): Sighting | undefined {
  const { name, spec, pod } = subject;
  if (subject.kind !== 'app' || (spec.restartPolicy ?? pod.spec.restartPolicy) !== 'Always') return;
  for (const run of subject.runs) {
    if (run.exitCode !== 0 || run.stop || subject.endOf(run) - run.startedAt >= FOR_EVER) continue;
    const [exit] = subject.entries('process-exited', run);
    const wasAsked = subject.causes(run.exitEntry).some(({ rule }) => rule === 'action' || rule === 'trap-run');
    if (!exit || wasAsked || !/^(finished|exit)$/.test(String(exit.data?.why))) continue;
    if (!subject.entries('restart').some(({ id }) => id > exit.id)) continue;
    const isSaid = subject.fact('runsFor')?.basis === 'user';
    return {
      severity: 'error',
      message: `${name} exits 0, and restartPolicy Always starts it again each time, with a growing back-off. ${exit.text}`,
      entry: run.exitEntry,
      assumption: isSaid ? undefined : (subject.assumed('runsFor') ?? subject.assumed('program')),
      source: subject.locate(spec.args ? 'args' : 'command'),
    };
  }
  return undefined;
}
