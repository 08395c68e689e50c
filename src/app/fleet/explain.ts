import type { EntryId } from '../../trace/entry.ts';
import type { Trace } from '../../trace/trace.ts';
import { showTab } from '../inspector/current-tab.ts';
import { selectEntry } from '../inspector/select-entry.ts';

/** Opens Why on an entry. */
export function explain({ entries }: Trace, id: EntryId): void {
  const entry = entries[id];
  if (entry) selectEntry(entry);
  showTab('why');
}
