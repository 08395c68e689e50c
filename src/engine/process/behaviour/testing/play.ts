import { expect } from 'vitest';
import type { TracePod } from '../../../../trace/pod.ts';
import type { Trace } from '../../../../trace/trace.ts';
import { simulate } from '../../../simulate.ts';

interface Options {
  kind?: 'Pod' | 'Job';
  metadata?: object;
  others?: object[];
}

/** A Scenario, a Pod or Job named demo, and any other objects, as one text. */
export function textOf(scenario: object, spec: object, { kind = 'Pod', metadata = {}, others = [] }: Options = {}) {
  const workload =
    kind === 'Pod'
      ? { apiVersion: 'v1', kind, metadata: { name: 'demo', ...metadata }, spec }
      : {
          apiVersion: 'batch/v1',
          kind,
          metadata: { name: 'demo' },
          spec: { template: { metadata, spec: { restartPolicy: 'Never', ...spec } } },
        };
  const documents = [{ apiVersion: 'podscope/v1', kind: 'Scenario', duration: '2m', ...scenario }, workload, ...others];
  return documents.map((document) => JSON.stringify(document, null, 1)).join('\n---\n');
}

export function view(trace: Trace) {
  expect(trace.errors).toEqual([]);
  const pod = trace.pods[0] as TracePod;
  const runs = (name: string) => pod.runs.filter(({ container }) => container === name);
  return {
    trace,
    pod,
    runs,
    /** The whole seconds that a container's first run lasted, and its exit code. */
    life: (name: string) => {
      const { startedAt, finishedAt, exitCode } = runs(name)[0]!;
      return [finishedAt === null ? null : Math.round(finishedAt - startedAt!), exitCode];
    },
    /** The whole seconds from its first run's stop signal to its exit, and its exit code. */
    stop: (name: string) => {
      const { signalledAt, finishedAt, exitCode } = runs(name)[0]!;
      return [Math.round(finishedAt! - signalledAt!), exitCode];
    },
    entries: (rule: string) => trace.entries.filter((entry) => entry.rule === rule),
    fact: (name: string, key: string) =>
      pod.containers.find((one) => one.name === name)!.facts.find((fact) => fact.key === key),
    readyAt: pod.rows.find(({ podReady }) => podReady)?.at,
    phase: pod.rows.at(-1)?.phase,
  };
}

export function play(scenario: object, spec: object, options?: Options) {
  return view(simulate(textOf(scenario, spec, options)));
}

export const app = (rest: object = {}) => ({ name: 'app', image: 'example/app:1', ...rest });
export const script = (text: string, image = 'busybox:1.35') => ({ image, command: ['sh', '-c', text] });
export const get = (path: string, port = 8080, rest: object = {}) => ({
  httpGet: { path, port },
  periodSeconds: 1,
  ...rest,
});
export const deleteAt = (at: string) => ({ actions: [{ at, do: 'delete' }] });
