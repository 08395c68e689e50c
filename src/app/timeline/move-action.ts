import { DURATION_PATTERN, parseDuration, writeDuration } from '../../scenario/duration.ts';
import { addAction, findSettings, setSetting } from '../../scenario/edits/settings.ts';
import { getValue } from '../../scenario/edits/values.ts';
import { pathTo } from '../../scenario/model/source.ts';
import type { Trace, TraceAction } from '../../trace/trace.ts';
import { writtenStep } from '../inject/plan.ts';

/** The text of `trace`, changed so that one of its actions happens at `at` seconds. */
export function moveAction(text: string, trace: Trace, action: TraceAction, at: number): string {
  const settings = findSettings(text);
  if (action.index === null || !settings) return writeStory(text, trace, action, at);
  const path = pathTo(settings, 'actions', action.index);
  // An action that follows a milestone goes on following it, and one that repeats moves with all its repeats.
  const key = getValue(text, pathTo(path, 'after')) === undefined ? 'at' : 'delay';
  const written = String(getValue(text, pathTo(path, key)));
  const before = DURATION_PATTERN.test(written) ? parseDuration(written) : 0;
  const after = Math.max(Math.round(before / 100 + (at - action.at) * 10) * 100, 0);
  return setSetting(text, ['actions', action.index, key], writeDuration(after));
}

/** The default story is in no text, so moving one of its actions writes them all out. */
function writeStory(text: string, trace: Trace, moved: TraceAction, at: number): string {
  return trace.actions.reduce((edited, step) => {
    const written = writtenStep(trace, step === moved ? { ...step, at } : step);
    return written ? addAction(edited, written) : edited;
  }, text);
}
