import * as z from 'zod/mini';
import { duration, optional } from './values.ts';

/** One outcome that the run should have. */
export const expectation = z.strictObject({
  readyWithin: optional(duration, 'The pod is Ready within this long of its creation.'),
});
export type Expectation = z.output<typeof expectation>;
