import { LIMITS } from '../limits.ts';
import type { Key } from '../model/source.ts';
import { type Plain, valueAt } from '../plain.ts';
import { closest } from '../suggest.ts';
import type { Field } from './field.ts';
import { type Shape, shapeOf } from './shapes.ts';

/** A map that is being read, with the fields that it may have. */
export interface Holder {
  value: Plain;
  shape: Shape;
  field: Field;
}

/** How many levels below a map a stray field's home is looked for. */
const SEARCH_DEPTH = 4;
/** Names that so many types have that they point to no home. */
const COMMON_NAMES = ['name', 'type', 'kind', 'apiVersion', 'metadata', 'spec', 'status', 'key', 'value', 'items'];

/** Says that `name` is ignored, and where it belongs or how it is spelt when that can be told. */
export function warnOfUnknownField(name: string, holder: Holder, outer: readonly Holder[]): void {
  if (holder.field.warningCount >= LIMITS.diagnostics) return;
  const field = holder.field.at(name);
  const ignored = `Unknown field "${name.slice(0, 100)}" is ignored.`;
  const spelling = closest(name, holder.shape.fields.keys());
  const home = spelling?.toLowerCase() === name.toLowerCase() ? undefined : findHome(name, [holder, ...outer]);
  if (home) {
    const detail = { code: 'field-misplaced', from: field.path, to: home.at(name).path } as const;
    field.warn(`${ignored} It belongs ${home.name ? `under ${home.name}` : 'at the top level'}.`, detail);
  } else if (spelling) {
    const detail = { code: 'field-misspelt', from: field.path, to: holder.field.at(spelling).path } as const;
    field.warn(`${ignored} Did you mean "${spelling}"?`, detail);
  } else field.warn(ignored, { code: 'field-unknown', from: field.path });
}

/** The nearest map that may hold `name`, counting steps up and down. One that exists wins over one to be made. */
function findHome(name: string, holders: readonly Holder[]): Field | undefined {
  if (COMMON_NAMES.includes(name)) return undefined;
  let best: { cost: number; field: Field } | undefined;
  holders.forEach((holder, up) => {
    const visit = (shape: Shape, keys: Key[], depth: number, missing: number): void => {
      const cost = up + depth + missing * 2;
      if (cost >= (best?.cost ?? Infinity)) return;
      if (shape.fields.has(name)) best = { cost, field: holder.field.at(...keys) };
      if (depth === SEARCH_DEPTH || missing > 0) return;
      for (const [key, type] of shape.fields) {
        const isList = type.startsWith('[');
        const inner = shapeOf(isList ? type.slice(1, -1) : type);
        const next = isList ? [...keys, key, 0] : [...keys, key];
        const exists = valueAt(holder.value, next) !== undefined;
        if (inner && (exists || !isList)) visit(inner, next, depth + 1, exists ? 0 : 1);
      }
    };
    visit(holder.shape, [], 0, 0);
  });
  return best?.field;
}
