import { simulateRead } from '../../engine/simulate.ts';
import type { ReadOptions, ReadResult } from '../../scenario/model/scenario.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Finding } from './finding.ts';

/** Plays a text and says what goes wrong in it, worst first. */
export function findingsOf(text: string, options: ReadOptions = {}): Finding[] {
  const read = readScenario(text, options);
  return findingsIn(read, simulateRead(read));
}

/** `findingsOf` for a text that has been read and played already. It simulates nothing. */
export function findingsIn(_read: ReadResult, trace: Trace): Finding[] {
  return trace.warnings
    .filter(({ code }) => code === 'field-misplaced')
    .map(({ message, line, column, endLine, endColumn }) => ({
      id: 'field-misplaced',
      severity: 'error',
      message,
      assumption: null,
      at: null,
      entry: null,
      pod: null,
      workload: null,
      container: null,
      source: { line, column, endLine, endColumn },
    }));
}
