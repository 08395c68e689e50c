import type { TracePod } from '../../trace/pod.ts';
import { remembered } from '../../trace/queries.ts';
import type { Trace, TraceWorkload } from '../../trace/trace.ts';

/** A workload of a run, with its pods. */
export interface Member {
  /** As `deployment/web`. */
  reference: string;
  /** What tells it from the others: its name, less the release's prefix that all of them have. */
  name: string;
  /** Absent from the trace of a recording. */
  workload: TraceWorkload | undefined;
  pods: TracePod[];
  /** Those of `pods` in `Trace.pods`. */
  indexes: number[];
}

/** By reference, in the order of the text. */
export const membersOf = remembered((trace: Trace): ReadonlyMap<string, Member> => {
  const workloads = new Map(trace.workloads.map((workload) => [workload.reference, workload]));
  const references = [...new Set([...workloads.keys(), ...trace.pods.map(({ workload }) => workload)])];
  const names = shortNames(references);
  const members = new Map<string, Member>();
  references.forEach((reference, nth) => {
    const name = names[nth] ?? reference;
    members.set(reference, { reference, name, workload: workloads.get(reference), pods: [], indexes: [] });
  });
  trace.pods.forEach((pod, index) => {
    members.get(pod.workload)?.pods.push(pod);
    members.get(pod.workload)?.indexes.push(index);
  });
  return members;
});

export function isApplication(trace: Trace): boolean {
  return membersOf(trace).size > 1;
}

/** When the default story begins to delete everything, which is no part of how the application runs. */
export function teardownAt({ defaultStory, actions }: Trace): number {
  return (defaultStory ? actions[0]?.at : undefined) ?? Infinity;
}

function shortNames(references: readonly string[]): string[] {
  const words = references.map((reference) => reference.slice(reference.indexOf('/') + 1).split('-'));
  const [first = []] = words;
  const shared = first.findIndex((word, nth) => words.some((other) => other[nth] !== word));
  // What is left must be a name: not nothing, and not a bare number.
  const isPrefixed = words.length > 2 && shared > 0 && words.every((name) => /^\D/.test(name[shared] ?? ''));
  const names = words.map((name) => name.slice(isPrefixed ? shared : 0).join('-'));
  const repeated = new Set(names.filter((name, nth) => names.indexOf(name) !== nth));
  return names.map((name, nth) => (repeated.has(name) ? (references[nth] ?? name) : name));
}
