import type { Field } from '../api/field.ts';
import type { Key } from '../model/source.ts';
import { isPlain, type Plain, valueAt } from '../plain.ts';
import { flattenIssues, type Issue, reportIssue } from './issues.ts'; // on demand: settings
import { type Settings, settings } from './settings.ts'; // on demand: settings

export const SCENARIO_HEADER = { apiVersion: 'podscope/v1', kind: 'Scenario' } as const;

/** Other projects have a kind named Scenario too, in groups with a dot. */
export function isScenarioDocument(value: unknown): value is Plain {
  if (!isPlain(value)) return false;
  const apiVersion = typeof value.apiVersion === 'string' ? value.apiVersion : '';
  return apiVersion.startsWith('podscope') || (value.kind === 'Scenario' && !apiVersion.includes('.'));
}

/** The Scenario document, or undefined when it has errors. `sourceAt` gives a scalar as it was typed. */
// on demand: settings
export function readSettings(
  raw: Plain,
  field: Field,
  sourceAt: (keys: Key[]) => string | undefined,
): Settings | undefined {
  if (raw.kind === 'Workshop') {
    field.at('kind').error('This is a workshop. The page opens it and makes links to it, and podscope check tests it.');
    return undefined;
  }
  const first = settings.safeParse(raw);
  if (first.success) return first.data;
  const value = structuredClone(raw);
  for (const issue of flattenIssues(first.error.issues)) {
    if (issue.code === 'unrecognized_keys') reportIssue(issue, settings, raw, field);
    forgive(issue, value, sourceAt);
  }
  const second = settings.safeParse(value);
  for (const issue of flattenIssues(second.error?.issues ?? [])) reportIssue(issue, settings, raw, field);
  return second.data;
}

/** Mends what has one meaning: unknown and empty fields go, and `kubernetes: 1.30` is the text `1.30`. */
function forgive(issue: Issue, root: Plain, sourceAt: (keys: Key[]) => string | undefined): void {
  const keys = issue.path as Key[];
  const value = valueAt(root, keys);
  const parent = valueAt(root, keys.slice(0, -1)) as Record<Key, unknown> | undefined;
  const key = keys.at(-1);
  if (issue.code === 'unrecognized_keys') {
    for (const unknown of issue.keys) Reflect.deleteProperty(value as Plain, unknown);
  } else if (!parent || key === undefined) return;
  else if (value === null && isPlain(parent)) Reflect.deleteProperty(parent, key);
  else if (
    issue.code === 'invalid_type' &&
    issue.expected === 'string' &&
    ['number', 'boolean'].includes(typeof value)
  ) {
    // No time at all needs no unit.
    parent[key] = value === 0 && issue.message.includes('duration') ? '0s' : (sourceAt(keys) ?? String(value));
  }
}
