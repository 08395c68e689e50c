import { resolvePlain } from '../input/scalars.ts';
import { isPlain } from '../plain.ts';

/** KYAML quotes every string value; JSON quotes keys too. */
export type Dialect = 'yaml' | 'kyaml' | 'json';

/** Safe without quotes in block and flow style, in YAML 1.1 and 1.2. */
const BARE =
  /^(?!\d+(?:[-:]\d+)+(?:$|[ Tt])|\.(?:inf|nan)$|---|\.\.\.)-{0,2}[\w./](?:[\w./@=+%-]|:(?=[\w/])| (?=\w))*$/i;

/** A value on one line. */
export function inline(value: unknown, dialect: Dialect): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, dialect)).join(', ')}]`;
  if (isPlain(value)) {
    const entries = entriesOf(value).map(([key, item]) => `${renderKey(key, dialect)}: ${inline(item, dialect)}`);
    return `{${entries.join(', ')}}`;
  }
  const bare = dialect === 'yaml' && typeof value === 'string' && BARE.test(value) && resolvePlain(value) === value;
  return bare ? value : JSON.stringify(value ?? null);
}

export function renderKey(key: string, dialect: Dialect): string {
  return inline(key, dialect === 'json' ? 'json' : 'yaml');
}

/** Scalars, empty collections and lists of scalars, such as a command, read best on one line. */
export function fitsOneLine(value: unknown): boolean {
  if (Array.isArray(value)) return value.every((item) => typeof item !== 'object');
  return !isPlain(value) || entriesOf(value).length === 0;
}

/** The lines of a value in block style, without indentation of their own. */
export function block(value: unknown): string[] {
  if (fitsOneLine(value)) return [inline(value, 'yaml')];
  if (Array.isArray(value)) return value.flatMap((item) => dashed(block(item)));
  return entriesOf(value as object).flatMap(([key, item]) => {
    const name = renderKey(key, 'yaml');
    return fitsOneLine(item) ? [`${name}: ${inline(item, 'yaml')}`] : [`${name}:`, ...underKey(item)];
  });
}

/** The lines of a value below its key. As kubectl prints them, lists are not indented. */
export function underKey(value: unknown): string[] {
  return Array.isArray(value) ? block(value) : block(value).map((line) => `  ${line}`);
}

export function dashed(lines: string[]): string[] {
  return lines.map((line, index) => (index === 0 ? '- ' : '  ') + line);
}

function entriesOf(map: object): [string, unknown][] {
  return Object.entries(map).filter(([, value]) => value !== undefined);
}
