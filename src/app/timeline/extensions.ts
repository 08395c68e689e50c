import { useEffect, useMemo, useState } from 'react';
import type { LaneOptions } from '../../analysis/timeline/lanes.ts';
import type { TimelineRun } from '../../analysis/timeline/rows.ts';
import type { Trace } from '../../trace/trace.ts';
import { messageOf } from '../message-of.ts';
import { useStore } from '../store/store.ts';

/** More lanes, and moments to mark, for one trace. */
export type Extend = (trace: Trace) => Pick<LaneOptions, 'extra' | 'moments'>;

export interface Extension {
  /** Its code is loaded only once a trace needs it. */
  applies(trace: Trace): boolean;
  load(): Promise<Extend>;
}

/** Everything that is drawn on the timeline's axis besides pods, workloads and traffic. Add a row to add lanes. */
const EXTENSIONS: Extension[] = [
  {
    applies: (trace) => trace.autoscalers.length + trace.sidecarSets.length > 0,
    load: async () => (await import('../../analysis/fleet/lanes.ts')).fleetLanes,
  },
];

/** The runs, with what the extensions add to each. */
export function useExtendedRuns(runs: readonly TimelineRun[]): readonly TimelineRun[] {
  const [loaded, setLoaded] = useState<ReadonlyMap<Extension, Extend>>(new Map());

  useEffect(() => {
    for (const extension of EXTENSIONS) {
      if (!runs.some(({ trace }) => extension.applies(trace))) continue;
      extension.load().then(
        (extend) => setLoaded((before) => (before.has(extension) ? before : new Map(before).set(extension, extend))),
        (error: unknown) => useStore.getState().notify({ tone: 'error', text: messageOf(error) }),
      );
    }
  }, [runs]);

  return useMemo(
    () =>
      runs.map((run) => {
        const added = EXTENSIONS.filter((extension) => extension.applies(run.trace)).map((extension) =>
          loaded.get(extension)?.(run.trace),
        );
        const parts = [run, ...added];
        return {
          ...run,
          extra: parts.flatMap((part) => part?.extra ?? []),
          moments: parts.flatMap((part) => part?.moments ?? []),
        };
      }),
    [runs, loaded],
  );
}
