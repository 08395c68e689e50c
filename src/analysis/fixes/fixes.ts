import { simulateRead } from '../../engine/simulate.ts';
import { TextRefusal } from '../../scenario/input/refusal.ts';
import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { ReadResult } from '../../scenario/model/scenario.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Finding } from '../findings/finding.ts';
import { findingsIn } from '../findings/findings.ts';
import { subjectsOf } from '../findings/subject.ts';
import { isCured } from './proof.ts';
import { remediesFor } from './remedies.ts';
import type { Edit } from './remedy.ts';

/** An edit that a run has shown to work. It is plain JSON. */
export interface Fix {
  title: string;
  /** The whole text after it. */
  text: string;
}

/** A text with its run and its findings. */
export interface Examined {
  text: string;
  options: ReadOptions;
  read: ReadResult;
  trace: Trace;
  findings: Finding[];
}

export function examine(text: string, options: ReadOptions = {}): Examined {
  const read = readScenario(text, options);
  const trace = simulateRead(read);
  return { text, options, read, trace, findings: findingsIn(read, trace) };
}

/** The proven fixes of one of `before.findings`. Each edit that is tried costs a run. */
export function fixesFor(before: Examined, finding: Finding): Fix[] {
  const { read, trace, options } = before;
  const subjects = read.scenario ? subjectsOf(read.scenario, trace) : [];
  const subject = subjects.find(({ podIndex, name }) => podIndex === finding.pod && name === finding.container);
  return remediesFor(finding, subject, before).flatMap((remedy) => {
    for (const { title, edit } of remedy) {
      const text = attempt(edit, before.text);
      if (text !== before.text && isCured(finding, before, examine(text, options))) return { title, text };
    }
    return [];
  });
}

/** An edit in several steps can leave an alias above its anchor, and then cannot go on. */
function attempt(edit: Edit, text: string): string {
  try {
    return edit(text);
  } catch (error) {
    if (error instanceof TextRefusal) return text;
    throw error;
  }
}
