import type { TracePod } from '../pod.ts';
import type { LogLine } from '../recording.ts';

export interface PodLogLine extends LogLine {
  container: string;
  /** True for a line that marks a restart or an exit, which the container did not write. */
  note: boolean;
}

/** The lines of every run of one container, or of all of them, in order of time. */
export function podLog(pod: TracePod, only: string | null): PodLogLine[] {
  const runs = pod.runs.filter((run) => only === null || run.container === only);
  const lines = runs.flatMap(({ container, attempt, startedAt, finishedAt, exitCode, logs }) => [
    ...(attempt > 0 ? [{ at: startedAt, line: `restart ${attempt}`, container, note: true }] : []),
    ...logs.map((line) => ({ ...line, container, note: false })),
    ...(finishedAt === null ? [] : [{ at: finishedAt, line: `exit ${exitCode}`, container, note: true }]),
  ]);
  return lines.sort((a, b) => a.at - b.at);
}
