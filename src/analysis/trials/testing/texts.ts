import { stringify } from 'yaml';
import { expect } from 'vitest';
import { readScenario } from '../../../scenario/read.ts';

export const ports = [{ containerPort: 8080 }];
export const probe = (fields = {}) => ({ httpGet: { path: '/', port: 8080 }, ...fields });

/** A workload named demo, after a Scenario if there are settings. */
export function workloadText(kind: 'Pod' | 'Deployment' | 'Job', podSpec, settings?) {
  const labels = { app: 'demo' };
  const template = { metadata: { labels }, spec: podSpec };
  const [apiVersion, spec] = {
    Pod: ['v1', podSpec],
    Deployment: ['apps/v1', { replicas: 2, selector: { matchLabels: labels }, template }],
    Job: ['batch/v1', { backoffLimit: 1, template }],
  }[kind];
  return [
    ...(settings ? [{ apiVersion: 'podscope/v1', kind: 'Scenario', ...settings }] : []),
    { apiVersion, kind, metadata: { name: 'demo' }, spec },
  ]
    .map((document) => stringify(document, { aliasDuplicateObjects: false }))
    .join('---\n');
}

/** The arguments of `marginsOf` and `sweep` for a text's first workload. */
export function subjectOf(text: string) {
  const { scenario, errors } = readScenario(text);
  expect(errors).toEqual([]);
  return [scenario!, scenario!.workloadNames[0]!] as const;
}
