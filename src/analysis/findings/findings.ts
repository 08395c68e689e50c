import { simulateRead } from '../../engine/simulate.ts';
import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { ReadResult } from '../../scenario/model/scenario.ts';
import type { SourceRange } from '../../scenario/model/source.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Trace } from '../../trace/trace.ts';
import { DETECTORS } from './detectors/index.ts';
import { bySeverity, type Finding, keyOf, type Sighting } from './finding.ts';
import { FINDING_IDS, type FindingId } from './ids.ts';
import { type Subject, subjectsOf } from './subject.ts';

const FIRST_LINE: SourceRange = { line: 1, column: 1, endLine: 1, endColumn: 1 };

/** Plays a text and says what goes wrong in it, worst first. */
export function findingsOf(text: string, options: ReadOptions = {}): Finding[] {
  const read = readScenario(text, options);
  return findingsIn(read, simulateRead(read));
}

/** `findingsOf` for a text that has been read and played already. It simulates nothing. */
export function findingsIn({ scenario }: ReadResult, trace: Trace): Finding[] {
  const subjects = scenario ? subjectsOf(scenario, trace) : [];
  const found = new Map<string, Finding>();
  const add = (id: FindingId, sighting: Sighting | undefined, subject?: Subject): void => {
    if (!sighting) return;
    const finding = complete(id, sighting, trace, subject);
    const known = found.get(keyOf(finding));
    if (!known || bySeverity(finding, known) < 0) found.set(keyOf(finding), finding);
  };
  for (const id of FINDING_IDS) {
    const detector = DETECTORS[id];
    if (typeof detector === 'function') for (const subject of subjects) add(id, detector(subject), subject);
    else for (const sighting of detector.inRun(trace, scenario)) add(id, sighting);
  }
  return [...found.values()].sort((first, second) => bySeverity(first, second) || (first.at ?? 0) - (second.at ?? 0));
}

function complete(id: FindingId, sighting: Sighting, trace: Trace, subject: Subject | undefined): Finding {
  const { severity, message, entry, assumption = null, source, detail = {} } = sighting;
  const { line, column, endLine, endColumn } = source ?? subject?.locate() ?? FIRST_LINE;
  return {
    id,
    severity: severity === 'error' && assumption ? 'warning' : severity,
    message,
    assumption,
    at: trace.entries[entry ?? -1]?.at ?? null,
    entry,
    pod: subject?.podIndex ?? null,
    workload: subject?.pod.workload ?? null,
    container: subject?.name ?? null,
    source: { line, column, endLine, endColumn },
    detail,
  };
}
