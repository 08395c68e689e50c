import type * as z from 'zod/mini';
import { play } from '../../engine/play.ts';
import { writeDuration } from '../../scenario/duration.ts';
import { action } from '../../scenario/format/actions.ts';
import type { Scenario } from '../../scenario/model/scenario.ts';
import type { Trace } from '../../trace/trace.ts';

export type WrittenAction = z.input<typeof action>;

/** A variation of a scenario. `playTrial` plays it without the text, and `writeTrial` writes the same into the text. */
export interface Trial {
  /** Set when the text has other workloads, which are left out. */
  workload?: string;
  seed: number;
  /** They take the place of the scenario's own. */
  actions: WrittenAction[];
  /** `key` is the one under `containers`. Lengths of time are seconds. */
  behaviour?: { key: string; field: 'startup' | 'shutdown'; value: number };
  routingLag?: number;
  duration: number;
}

export function written(seconds: number): string {
  return writeDuration(Math.round(seconds * 100) * 10);
}

/** `scenario` must have been read with the trial's workload. Throws `LimitExceeded`. */
export function playTrial(scenario: Scenario, { seed, actions, behaviour, routingLag, duration }: Trial): Trace {
  const settings = { ...scenario.settings, seed, duration: Math.ceil(duration) * 1000 };
  if (behaviour) {
    const { key, field, value } = behaviour;
    settings.containers = { ...settings.containers, [key]: { ...settings.containers?.[key], [field]: value * 1000 } };
  }
  if (routingLag !== undefined)
    settings.traffic = { ...(typeof settings.traffic === 'object' && settings.traffic), routingLag: routingLag * 1000 };
  // Behaviours count only where there is a Scenario document.
  const path = scenario.settingsPath ?? [0];
  const planned = actions.map((each) => ({ ...action.parse(each), path }));
  return play({ ...scenario, settings, settingsPath: path, actions: planned });
}

const SHOWN_AFTER = 10;

/** A trial runs for long to be sure of its outcome. This ends it soon after the last thing that happens. */
export function shortened(trial: Trial, { entries }: Trace, least = 0): Trial {
  const last = Math.max(entries.at(-1)?.at ?? 0, least);
  return { ...trial, duration: Math.min(trial.duration, Math.ceil(last / 5) * 5 + SHOWN_AFTER) };
}
