import { expect } from 'vitest';
import type { ReadOptions } from '../model/read-options.ts';
import { isWorkload } from '../model/scenario.ts';
import { readScenario } from '../read.ts';

export const APP = { name: 'app', image: 'example/app:1' };

export function pod(spec: object = {}, container: object = {}) {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'demo' },
    spec: { containers: [{ ...APP, ...container }], ...spec },
  };
}

export function scenario(settings: object) {
  return { apiVersion: 'podscope/v1', kind: 'Scenario', ...settings };
}

export function textOf(...objects: object[]) {
  return objects.map((object) => JSON.stringify(object, null, 2)).join('\n---\n');
}

/** The first workload of a text that has to read without errors. */
export function workloadOf(text: string, options?: ReadOptions) {
  const result = readScenario(text, options);
  expect(result.errors).toEqual([]);
  return result.scenario!.manifests.find(isWorkload)!;
}

export function errorsOf(text: string, options?: ReadOptions) {
  return readScenario(text, options).errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
}

export function warningsOf(text: string, options?: ReadOptions) {
  return readScenario(text, options).warnings.map(({ message }) => message);
}
