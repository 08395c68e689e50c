import { findContainer } from '../../scenario/model/containers.ts';
import type { Container } from '../../scenario/model/pod.ts';
import { runsOf } from '../../trace/queries.ts';
import type { Bench } from '../trials/bench.ts';
import { type WrittenAction, written } from '../trials/trial.ts';
import { type Stage, STAGES } from './stages.ts';

/** A kind of failure. */
export interface Failure {
  label: string;
  action: WrittenAction;
  /** The stages at which it can strike this container. */
  stages(container: Container): readonly Stage[];
  /** It lies in wait for a start or a hook, so it comes before them. */
  isAhead?: true;
}

const always = (): readonly Stage[] => STAGES;
const whileAlive = (): Stage[] => ['starting', 'running'];
const atStart = (): Stage[] => ['starting'];
const probed = ({ startupProbe, readinessProbe, livenessProbe }: Container): Stage[] =>
  (readinessProbe ?? livenessProbe) ? whileAlive() : startupProbe ? atStart() : [];
const hooked = ({ lifecycle }: Container): Stage[] =>
  STAGES.filter(
    (stage) => (stage === 'starting' && lifecycle?.postStart) || (stage === 'stopping' && lifecycle?.preStop),
  );

export const CONTAINER_FAILURES: Failure[] = [
  { label: 'Crashes', action: { do: 'crash' }, stages: always },
  { label: 'Runs out of memory', action: { do: 'oom' }, stages: always },
  { label: 'Hangs', action: { do: 'hang' }, stages: always },
  { label: 'Probes fail for 60 s', action: { do: 'failProbe', for: '60s' }, stages: probed },
  { label: 'Hook fails', action: { do: 'failHook', for: '30s' }, stages: hooked, isAhead: true },
  { label: 'Hook takes 60 s more', action: { do: 'slowHook', by: '60s' }, stages: hooked, isAhead: true },
  { label: 'Starts 60 s slower', action: { do: 'slowStart', by: '60s' }, stages: atStart, isAhead: true },
  { label: 'Pull fails for 60 s', action: { do: 'failPull', for: '60s' }, stages: atStart, isAhead: true },
];

export const POD_FAILURES: Failure[] = [
  { label: 'Sandbox dies', action: { do: 'killSandbox' }, stages: whileAlive },
  { label: 'Node reboots', action: { do: 'reboot' }, stages: whileAlive },
  { label: 'Node evicts it', action: { do: 'pressure' }, stages: whileAlive },
];

/** One failure, placed in the life of a bench's pod. */
export interface Strike {
  stage: Stage;
  at: number;
  actions: WrittenAction[];
}

/** How far into a start or a stop a failure comes. */
const INTO_START = 0.5;
const INTO_STOP = 0.2;

/** Null where the failure has nothing to strike. With no `container`, it strikes the pod. */
export function planStrike(bench: Bench, failure: Failure, container: string | null, stage: Stage): Strike | null {
  const { pod, steadyAt } = bench;
  const run = container === null ? pod.runs[0] : runsOf(pod, container)[0];
  const spec = run && findContainer(pod.spec, run.container);
  if (!run || !spec || steadyAt === null || !failure.stages(spec).includes(stage)) return null;
  const strike = (at: number, aim: object): WrittenAction => ({
    at: written(at),
    ...failure.action,
    ...aim,
    ...(container !== null && { container }),
  });

  if (stage === 'starting') {
    const into = Math.min(INTO_START, ((run.finishedAt ?? Infinity) - run.startedAt) / 2);
    const at = failure.isAhead ? Math.max(0, Math.floor(run.startedAt - INTO_START)) : run.startedAt + into;
    return { stage, at, actions: [strike(at, failure.isAhead ? {} : bench.aim)] };
  }
  if (container !== null && runsOf(pod, container).every(({ finishedAt }) => (finishedAt ?? Infinity) <= steadyAt))
    return null;
  if (stage === 'running') return { stage, at: steadyAt, actions: [strike(steadyAt, bench.aim)] };
  // An index counts live pods, so one that is being deleted has to be named.
  const named = bench.workload.startsWith('pod/') ? {} : { target: `pod/${pod.name}` };
  const deletion = bench.deletion(steadyAt);
  const actions = failure.isAhead
    ? [strike(steadyAt, named), deletion]
    : [deletion, strike(steadyAt + INTO_STOP, named)];
  return { stage, at: steadyAt, actions };
}
