import type * as z from 'zod/mini';
import { type Field, show } from '../api/field.ts';
import type { Key } from '../model/source.ts';
import { isPlain, valueAt } from '../plain.ts';
import { closest, didYouMean } from '../suggest.ts';

export type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};
/** What zod/mini says when a schema has no message of its own. */
const NO_MESSAGE = 'Invalid input';

/** Replaces the failure of a union by that of its one branch that takes a value of this type, if there is such a one. */
export function flattenIssues(issues: readonly Issue[], base: PropertyKey[] = []): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path];
    const fitting = issue.code === 'invalid_union' ? issue.errors.filter(isAboutContent) : [];
    return fitting.length === 1 ? flattenIssues(fitting.flat(), path) : [{ ...issue, path }];
  });
}

function isAboutContent(branch: Issue[]): boolean {
  return branch.every(({ code, path }) => path.length > 0 || code === 'unrecognized_keys');
}

export function reportIssue(issue: Issue, schema: z.core.$ZodType, root: unknown, rootField: Field): void {
  const keys = issue.path as Key[];
  const field = rootField.at(...keys);
  const value = valueAt(root, keys);
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) warnOfUnknownKey(key, knownKeys(schema, root, keys), field);
  } else if (value === undefined) field.required(describeChoices(issue));
  else if (issue.message !== NO_MESSAGE) field.invalid(value, issue.message);
  else if (choicesOf(issue).length > 0) {
    field.error(`Unsupported value: ${show(value)}.${didYouMean(show(value).replaceAll('"', ''), choicesOf(issue))}`);
  } else field.invalid(value, describe(issue));
}

function warnOfUnknownKey(key: string, known: string[], parent: Field): void {
  const field = parent.at(key);
  const guess = closest(key, known);
  field.warn(
    `Unknown field ${show(key)} is ignored.${didYouMean(key, known)}`,
    guess ? { code: 'field-misspelt', from: field.path, to: parent.at(guess).path } : { code: 'field-unknown' },
  );
}

function choicesOf(issue: Issue): string[] {
  if (issue.code === 'invalid_value') return issue.values.map(String);
  return 'options' in issue && Array.isArray(issue.options) ? issue.options.map(String) : [];
}

function describeChoices(issue: Issue): string | undefined {
  return choicesOf(issue).length > 0 ? `one of ${choicesOf(issue).join(', ')}` : undefined;
}

function describe(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return 'must not be empty';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
    case 'too_big':
      return `must be ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}`;
    case 'invalid_union':
      return [...new Set(issue.errors.flat().map(describe))].join(', or ');
    default:
      return issue.message === NO_MESSAGE ? 'has the wrong form' : issue.message;
  }
}

/** The fields that the map at `keys` may have. Of a discriminated union, only the branch that the value names counts. */
function knownKeys(schema: z.core.$ZodType | undefined, value: unknown, keys: readonly Key[]): string[] {
  const def = (schema as z.core.$ZodTypes | undefined)?._zod.def;
  const [key, ...rest] = keys;
  const inner = key === undefined ? undefined : valueAt(value, [key]);
  switch (def?.type) {
    case 'object':
      return key === undefined ? Object.keys(def.shape) : knownKeys(def.shape[key], inner, rest);
    case 'array':
      return knownKeys(def.element, inner, rest);
    case 'record':
      return knownKeys(def.valueType, inner, rest);
    case 'optional':
      return knownKeys(def.innerType, value, keys);
    case 'pipe':
      return knownKeys(def.in, value, keys);
    case 'union': {
      const tag = 'discriminator' in def ? String(def.discriminator) : undefined;
      const named = def.options.filter(
        ({ _zod }) => !tag || (isPlain(value) && _zod.propValues?.[tag]?.has(value[tag] as string)),
      );
      return named.flatMap((option) => knownKeys(option, value, keys));
    }
    default:
      return [];
  }
}
