import type { Labels } from '../model/pod.ts';
import { isPlain, type Plain } from '../plain.ts';
import { parseQuantity } from '../quantity.ts';
import { type Field, show } from './field.ts';
import { type Shape, shapeOf } from './shapes.ts';
import { type Holder, warnOfUnknownField } from './unknown-fields.ts'; // on demand: mistakes

interface ScalarType {
  expected: string;
  zero: unknown;
  accepts(value: unknown): boolean;
}

const isInt32 = (value: unknown): boolean => typeof value === 'number' && (value | 0) === value;

const SCALARS: Record<string, ScalarType> = {
  s: { expected: 'a string', zero: '', accepts: (value) => typeof value === 'string' },
  b: { expected: 'true or false', zero: false, accepts: (value) => typeof value === 'boolean' },
  i: { expected: 'a whole number (int32)', zero: 0, accepts: isInt32 },
  l: {
    expected: 'a whole number (int64)',
    zero: 0,
    accepts: (value) => Number.isInteger(value) && Math.abs(Number(value)) <= 2 ** 63,
  },
  p: {
    expected: 'a whole number or a string',
    zero: 0,
    accepts: (value) => typeof value === 'string' || isInt32(value),
  },
  q: {
    expected: 'a quantity such as 500m or 512Mi',
    zero: '0',
    accepts: (value) => typeof value !== 'object' && Number.isFinite(parseQuantity(String(value).trim())),
  },
};

/**
 * A copy of `value` that has the given type of shapes.ts, as decoding into Go's structs makes one: nulls and unknown
 * fields are left out, and a value of the wrong type is refused and replaced by the zero value.
 */
export function conform(value: unknown, type: string, field: Field, holders: readonly Holder[] = []): unknown {
  if (type === '*') return value;
  const scalar = SCALARS[type];
  if (scalar) {
    if (value == null) return scalar.zero;
    if (scalar.accepts(value)) return type === 'q' ? String(value).trim() : value;
    return refuse(value, scalar.expected, field, scalar.zero);
  }
  const inner = type.slice(1, -1);
  if (type.startsWith('[')) {
    const list = Array.isArray(value) ? value : refuse(value, 'a list', field, []);
    return list.map((item, index) => conform(item, inner, field.at(index), holders));
  }
  const map = isPlain(value) ? value : refuse<Plain>(value, 'a map', field, {});
  const shape = shapeOf(type);
  if (shape) return conformFields({ value: map, shape, field }, holders);
  if (value == null) return map;
  return Object.fromEntries(Object.entries(map).map(([key, item]) => [key, conform(item, inner, field.entry(key))]));
}

function conformFields(holder: { value: Plain; shape: Shape; field: Field }, outer: readonly Holder[]): Plain {
  const { value, shape, field } = holder;
  const holders = [holder, ...outer];
  const result: Plain = {};
  for (const name of Object.keys(value)) {
    const type = shape.fields.get(name);
    if (!type) warnOfUnknownField(name, holder, outer);
    else if (value[name] != null) result[name] = conform(value[name], type, field.at(name), holders);
  }
  for (const name of shape.alwaysSet) result[name] ??= conform(null, shape.fields.get(name) as string, field);
  return result;
}

function refuse<Zero>(value: unknown, expected: string, field: Field, zero: Zero): Zero {
  if (value == null) return zero;
  const found = Array.isArray(value) ? 'a list' : isPlain(value) ? 'a map' : `the ${typeof value} ${show(value)}`;
  field.error(`Invalid value: must be ${expected}, not ${found}.${cure(value, expected)}`);
  return zero;
}

// on demand: mistakes
function cure(value: unknown, expected: string): string {
  if (expected === 'a string' && !Array.isArray(value)) {
    return isPlain(value) ? ' Text that holds ": " needs quotes.' : ' Put it in quotes.';
  }
  if (expected === 'a list') return ' Begin each item with "- ".';
  if (expected === 'a map' && Array.isArray(value)) return ' Remove the "- ".';
  if (typeof value !== 'string') return '';
  if (/^(?:-?\d+|true|false)$/.test(value) && expected !== 'a map') return ' Remove the quotes.';
  return /^\d+s$/.test(value) ? ' Write the seconds without a unit.' : '';
}

/** The entries of a ConfigMap or Secret as text; undefined for any other kind. */
export function readData(raw: Plain, field: Field): Labels | undefined {
  if (raw.kind !== 'ConfigMap' && raw.kind !== 'Secret') return undefined;
  const [encodedKey, textKey] = raw.kind === 'Secret' ? ['data', 'stringData'] : ['binaryData', 'data'];
  const entries = (key: string): Labels => conform(raw[key], '{s}', field.at(key)) as Labels;
  const decoded = Object.entries(entries(encodedKey)).map(
    ([key, encoded]) => [key, decodeBase64(encoded, field.at(encodedKey).entry(key))] as const,
  );
  return { ...Object.fromEntries(decoded), ...entries(textKey) };
}

/** People blank out secrets before they share a manifest, so a value that is not base64 does not stop the run. */
function decodeBase64(encoded: string, field: Field): string {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0)));
  } catch {
    field.warn('This is not base64, so a cluster refuses it. It is used as it stands.', { code: 'placeholder' });
    return encoded;
  }
}
