import { setSetting } from '../../scenario/edits/settings.ts';

/** A lesson's start as it is shown beside the questions, whose answers its goals would give away. */
export function withoutGoals(start: string): string {
  try {
    return setSetting(start, ['expect'], undefined);
  } catch {
    // A trainer may preview a start that is not yet YAML.
    return start;
  }
}
