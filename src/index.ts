export { simulate } from './engine/simulate.ts';
export type { ReadOptions as SimulateOptions } from './scenario/model/scenario.ts';
export type { Diagnostic } from './scenario/model/source.ts';
export type { Entry } from './trace/entry.ts';
export type { TracePod, TraceRun } from './trace/pod.ts';
export type { Trace } from './trace/trace.ts';
