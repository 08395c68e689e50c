import * as z from 'zod/mini';
import { behaviour } from '../../../scenario/format/behaviour.ts';

/** The parts of JSON Schema that the form reads. */
export interface Shape {
  type?: string;
  description?: string;
  enum?: string[];
  anyOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | false;
  required?: string[];
}

/** The form is made from the format itself, so that no field can be missing from it. */
export const BEHAVIOUR_SHAPE = z.toJSONSchema(behaviour, { io: 'input' }) as Shape;

/** The form of a field that is a map of known keys, either always or as one of its alternatives. */
export function groupShape(shape: Shape): Shape | undefined {
  return [shape, ...(shape.anyOf ?? [])].find(({ properties }) => properties);
}

/** The form of each item of a list of maps, or of each value of a map with free keys. */
export function memberShape({ items, additionalProperties }: Shape): Shape | undefined {
  return items?.properties ? items : additionalProperties || undefined;
}

export function choicesOf({ type, enum: choices }: Shape): string[] | undefined {
  return type === 'boolean' ? ['true', 'false'] : choices;
}
