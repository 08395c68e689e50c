import * as z from 'zod/mini';
import { DURATION_PATTERN, parseDuration } from '../duration.ts';
import { parseQuantity, QUANTITY_PATTERN } from '../quantity.ts';

const DURATION_HINT = 'must be a duration such as 500ms, 90s, 1h30m or 8d';

/** Read as milliseconds. */
export const duration = z.pipe(
  z.string(DURATION_HINT).check(
    z.regex(DURATION_PATTERN, DURATION_HINT),
    z.refine((text) => text.length < 100 && parseDuration(text) <= Number.MAX_SAFE_INTEGER, 'is too large'),
  ),
  z.transform(parseDuration),
);

/** Read as cores or bytes. */
export const quantity = z.pipe(
  z
    .union(
      [z.number().check(z.gte(0)), z.string().check(z.regex(QUANTITY_PATTERN))],
      'must be a quantity such as 500m or 512Mi',
    )
    .check(
      z.refine(
        (amount) => !(Number.isNaN(parseQuantity(amount)) && QUANTITY_PATTERN.test(String(amount))),
        'is too large',
      ),
    ),
  z.transform(parseQuantity),
);

export const count = z.int().check(z.gte(0));
export const exitCode = z.int().check(z.gte(0), z.lte(255));

/** An optional field with the description that the editor shows on hover. */
export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  // As a check, the description would be run for every field, even an absent one.
  const field = z.optional(schema);
  z.globalRegistry.add(field, { description });
  return field;
}
