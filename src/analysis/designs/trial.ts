import { simulate } from '../../engine/simulate.ts';
import { getValue } from '../../scenario/edits/values.ts';
import { SCENARIO_HEADER } from '../../scenario/format/read-settings.ts';
import { allContainers } from '../../scenario/model/containers.ts';
import type { Container, PodSpec } from '../../scenario/model/pod.ts';
import { isWorkload, type Workload } from '../../scenario/model/scenario.ts';
import type { Plain } from '../../scenario/plain.ts';
import { readScenario } from '../../scenario/read.ts';
import { emptyTrace, type Trace } from '../../trace/trace.ts';
import { assumedRun, type Subject } from './subject.ts';

/** A small scenario that puts one question to a rewritten pod. */
export interface Trial {
  seconds: number;
  /** As they would be written. */
  actions?: object[];
  /** Plays the pod as a Job, with its own apps or with stand-ins that finish. */
  job?: 'own' | 'stand-ins';
  /** Adds an init container of this name after the others. */
  initContainer?: string;
}

const STAND_IN_IMAGE = 'busybox:1.35';
const SERVER = "trap 'sleep 10; exit 0' TERM; sleep infinity & wait";
const TASK = 'sleep 10';
const LEAST_GRACE = 30;
/** What a pod reads or is injected by. Controllers are left out. */
const SURROUNDINGS = ['ConfigMap', 'Secret', 'Namespace', 'PersistentVolume', 'PersistentVolumeClaim', 'Service'];

/**
 * Plays the subject's pod, as `text` has it, on its own. Stand-ins take the place of its apps, so that an answer
 * tells of the design and the helpers, and not of an app that happens to crash or to stop quickly.
 */
export function trialsOf(text: string, subject: Subject): (trial: Trial) => Trace {
  const { scenario, errors } = readScenario(text, { workload: subject.pod.workload });
  if (!scenario) return () => ({ ...emptyTrace(), errors });
  const { manifests, settingsPath, features } = scenario;
  const written = ((settingsPath && getValue(text, settingsPath)) ?? {}) as Plain;
  const { featureGates, proposals, seed, images, missing, kubelet, inject, containers = {} } = written;
  const kept = { kubernetes: features.version, featureGates, proposals, seed, images, missing, kubelet, inject };
  const workload = manifests.find(isWorkload) as Workload;
  const surroundings = manifests
    .filter(({ kind }) => SURROUNDINGS.includes(kind))
    .map(({ path }) => getValue(text, path));
  return (trial) => {
    const settings = {
      ...SCENARIO_HEADER,
      ...kept,
      containers: behavioursOf(containers as Record<string, Plain>, subject, trial),
      traffic: false,
      duration: `${Math.ceil(trial.seconds)}s`,
      actions: trial.actions,
    };
    const documents = [settings, manifestOf(workload, subject, trial), ...surroundings];
    return simulate(documents.map((document) => JSON.stringify(document)).join('\n---\n'));
  };
}

function behavioursOf(written: Record<string, Plain>, { pod, helpers, apps }: Subject, { job }: Trial): Plain {
  const names = pod.containers.map(({ name }) => name).filter((name) => job === 'own' || !apps.includes(name));
  const byName = new Map(Object.entries(written));
  return Object.fromEntries(
    names.map((name) => [
      name,
      {
        ...(helpers.includes(name) && assumedRun(pod, name) && { runsFor: 'forever' }),
        ...byName.get(name),
        ...byName.get(`${pod.workload}/${name}`),
      },
    ]),
  );
}

function manifestOf({ template, metadata: { namespace } }: Workload, { apps }: Subject, trial: Trial): object {
  const { job, initContainer } = trial;
  const { containers, initContainers = [], terminationGracePeriodSeconds, restartPolicy } = template.spec;
  const spec = {
    ...template.spec,
    activeDeadlineSeconds: undefined,
    restartPolicy: job && restartPolicy === 'Always' ? 'Never' : restartPolicy,
    terminationGracePeriodSeconds: Math.max(terminationGracePeriodSeconds, LEAST_GRACE),
    initContainers: [...initContainers, ...(initContainer ? [standIn({ name: initContainer }, TASK)] : [])],
    containers: containers.map((one) =>
      job === 'own' || !apps.includes(one.name) ? one : standIn(one, job ? TASK : SERVER),
    ),
    volumes: volumesOf(template.spec),
  };
  const metadata = { name: 'trial', namespace };
  return job
    ? { apiVersion: 'batch/v1', kind: 'Job', metadata, spec: { template: { metadata: template.metadata, spec } } }
    : { apiVersion: 'v1', kind: 'Pod', metadata: { ...template.metadata, ...metadata }, spec };
}

function standIn(container: Partial<Container>, script: string): object {
  const { args, startupProbe, readinessProbe, livenessProbe, lifecycle, ...kept } = container;
  return { ...kept, image: STAND_IN_IMAGE, command: ['sh', '-c', script] };
}

/** A StatefulSet's pod also mounts the claims that its controller makes. */
function volumesOf(spec: PodSpec): object[] {
  const { volumes = [] } = spec;
  const claims = new Set(allContainers(spec).flatMap(({ volumeMounts = [] }) => volumeMounts.map(({ name }) => name)));
  for (const { name } of volumes) claims.delete(name);
  return [...volumes, ...[...claims].map((name) => ({ name, persistentVolumeClaim: { claimName: name } }))];
}
