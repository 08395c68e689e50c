import * as z from 'zod/mini';
import { comparison } from './comparison.ts';

const index = z.nullable(z.int().check(z.gte(0)));

/** What a `#v1=` link holds. Links live for ever: a field may be added as optional, and never changed. */
export const link = z.object({
  text: z.string(),
  /** The version and the seed in force, which keep the run the same when the defaults move on. */
  kubernetes: z.optional(z.string()),
  seed: z.optional(z.int()),
  workload: z.optional(z.string()),
  playhead: z.optional(z.number().check(z.gte(0))),
  selection: z.optional(z.object({ entry: index, pod: index, container: z.nullable(z.string()) })),
  comparison: z.optional(comparison),
});
export type Link = z.output<typeof link>;

/** Chromium drops addresses that are a little longer. */
export const MAX_LINK_CHARACTERS = 2_000_000;
export const MAX_LINK_BYTES = 12_000_000;

/** Its message is written for the user. */
export class LinkError extends Error {}
