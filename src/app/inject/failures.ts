import type { Verb } from '../../scenario/format/actions.ts';
import type { Container } from '../../scenario/model/pod.ts';
import type { TracePod } from '../../trace/pod.ts';

/** What a failure is aimed at. */
export interface Aim {
  pod: TracePod;
  container: Container;
  /** How many pods the workload has at that time. */
  replicas: number;
}

export interface Failure {
  group: 'Process' | 'Probes and hooks' | 'Starting' | 'Pod' | 'Node and network' | 'Workload';
  label: string;
  /** The fields that say where it strikes. */
  scope: 'container' | 'pod' | 'workload' | 'cluster';
  /** It lies in wait, so it may come before the container runs. */
  ahead?: true;
  /** The rest of the action, as it is written into the scenario. */
  fields?: (aim: Aim) => Record<string, unknown>;
  /** Why it would do nothing here, in a few words. */
  moot?: (aim: Aim) => string | false;
}

const noProbe: Failure['moot'] = ({ container: { startupProbe, readinessProbe, livenessProbe } }) =>
  !startupProbe && !readinessProbe && !livenessProbe && 'has none';
const noHook: Failure['moot'] = ({ container: { lifecycle } }) =>
  !lifecycle?.postStart && !lifecycle?.preStop && 'has none';
const needs =
  (kinds: RegExp): NonNullable<Failure['moot']> =>
  ({ pod }) =>
    !kinds.test(pod.workload) && 'needs a Deployment';

const process = { group: 'Process', scope: 'container' } as const;
const check = { group: 'Probes and hooks', scope: 'container', ahead: true } as const;
const start = { group: 'Starting', scope: 'container', ahead: true } as const;
const wholePod = { group: 'Pod', scope: 'pod' } as const;
const node = { group: 'Node and network', scope: 'pod' } as const;
const workload = { group: 'Workload', scope: 'workload' } as const;

/** Every verb in menu order. Null is for one that says nothing without the user's own words. */
export const FAILURES: Record<Verb, Failure | null> = {
  crash: { ...process, label: 'Crash', fields: () => ({ exitCode: 1 }) },
  kill: { ...process, label: 'Kill with SIGKILL' },
  hang: { ...process, label: 'Hang' },
  oom: { ...process, label: 'Run out of memory' },
  failProbe: { ...check, label: 'Fail its probes', fields: () => ({ for: '60s' }), moot: noProbe },
  slowProbe: { ...check, label: 'Slow its probes', fields: () => ({ by: '5s', for: '60s' }), moot: noProbe },
  failHook: { ...check, label: 'Fail its hooks', moot: noHook },
  slowHook: { ...check, label: 'Slow its hooks', fields: () => ({ by: '30s' }), moot: noHook },
  slowStart: { ...start, label: 'Start slowly', fields: () => ({ by: '30s' }) },
  failPull: { ...start, label: 'Fail the image pull', fields: () => ({ for: '60s' }) },
  slowPull: { ...start, label: 'Slow the image pull', fields: () => ({ by: '30s' }) },
  failCreate: { ...start, label: 'Fail to be created', fields: () => ({ for: '30s' }) },
  failStart: { ...start, label: 'Fail to be started', fields: () => ({ for: '30s' }) },
  delete: { ...wholePod, label: 'Delete the pod' },
  evict: { ...wholePod, label: 'Evict the pod' },
  killSandbox: { ...wholePod, label: 'Lose the sandbox' },
  debug: { ...wholePod, label: 'Attach a debug container', fields: () => ({ command: ['sleep', '20'] }) },
  reboot: { ...node, label: 'Reboot the node' },
  pressure: { ...node, label: 'Evict under node pressure' },
  shutdownNode: { ...node, label: 'Shut the node down' },
  outage: {
    ...node,
    scope: 'cluster',
    ahead: true,
    label: 'Take outside services down',
    fields: () => ({ for: '30s' }),
  },
  rollout: { ...workload, label: 'Roll out', moot: needs(/^(deployment|statefulset|daemonset|cloneset)\//) },
  scale: {
    ...workload,
    label: 'Scale down by one',
    fields: ({ replicas }) => ({ replicas: Math.max(0, replicas - 1) }),
    moot: needs(/^(deployment|statefulset|replicaset|replicationcontroller|cloneset)\//),
  },
  setImage: null,
  resize: null,
  exec: null,
  patch: null,
  setCondition: null,
  setGate: null,
  restartRecommender: null,
};
