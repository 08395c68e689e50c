import type { TracePod, TraceRun } from '../pod.ts';
import { runsOf } from '../queries.ts';
import type { LogLine } from '../recording.ts';

export interface RunLog {
  run: TraceRun;
  lines: LogLine[];
}

/** What each run of a container had logged by `time`. `kubectl logs` shows the last, `--previous` the one before. */
export function logsAt(pod: TracePod, container: string, time: number): RunLog[] {
  return runsOf(pod, container)
    .filter((run) => run.startedAt <= time)
    .map((run) => ({ run, lines: run.logs.filter((line) => line.at <= time) }));
}
