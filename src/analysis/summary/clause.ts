import type { EntryId } from '../../trace/entry.ts';

/** One sentence of a summary, without its full stop. */
export interface Clause {
  text: string;
  bad: boolean;
  /** The entry that explains it. */
  entry: EntryId | null;
}

/** `a`, `a and b`, or `a and 2 more`. */
export function listed(names: readonly string[]): string {
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(' and ');
}
