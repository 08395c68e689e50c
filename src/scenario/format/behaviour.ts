import * as z from 'zod/mini';
import { duration, exitCode, optional, quantity } from './values.ts';

/** What a manifest cannot say about the program in a container. */
export const behaviour = z.strictObject({
  startup: optional(duration, 'The time until the process answers its probes.'),
  shutdown: optional(duration, 'The time from its stop signal to its exit.'),
  runsFor: optional(duration, 'The process ends by itself after this long.'),
  exitCode: optional(exitCode, 'The code that it ends with after runsFor.'),
  cpu: optional(quantity, 'The CPU that it uses.'),
  memory: optional(quantity, 'The memory that it uses.'),
});
export type Behaviour = z.output<typeof behaviour>;

export const imageBehaviour = z.extend(behaviour, {
  pull: optional(
    z.union([z.literal('fail'), duration], 'must be fail, or a duration such as 20s'),
    'The image is not on the node: how long a pull takes, or fail.',
  ),
});
export type ImageBehaviour = z.output<typeof imageBehaviour>;
