import { simulate as simulateText } from './engine/simulate.ts';
import type { ReadOptions } from './scenario/model/read-options.ts';
import type { Trace } from './trace/trace.ts';

/** Plays a text of manifests. Refused input gives a trace with `errors` and no pods; it never throws. */
// Spelt out, so that the package's types do not reach those of its bundled dependencies.
export const simulate: (text: string, options?: ReadOptions) => Trace = simulateText;

export type { ReadOptions as SimulateOptions } from './scenario/model/read-options.ts';
export type { Diagnostic } from './scenario/model/source.ts';
export type { Entry } from './trace/entry.ts';
export type { TracePod, TraceRun } from './trace/pod.ts';
export type { Trace } from './trace/trace.ts';
