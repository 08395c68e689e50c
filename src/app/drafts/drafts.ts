import { readStored, storedKeys, writeStored } from '../storage.ts';

/** Stored under a key of its own, so that tabs never write over one another's lists. */
export interface Draft {
  id: string;
  text: string;
  title: string;
  /** In milliseconds since 1970. */
  savedAt: number;
}

export const DRAFT_PREFIX = 'podscope.draft.';
const VERSION = 1;

export function readDraft(id: string): Draft | null {
  const { version, text, title, savedAt } = Object(readStored('localStorage', DRAFT_PREFIX + id));
  if (version !== VERSION || typeof text !== 'string') return null;
  return { id, text, title: String(title), savedAt: Number(savedAt) || 0 };
}

/** Returns whether there was room. */
export function writeDraft({ id, ...draft }: Draft): boolean {
  return writeStored('localStorage', DRAFT_PREFIX + id, { version: VERSION, ...draft });
}

export function deleteDraft(id: string): void {
  writeStored('localStorage', DRAFT_PREFIX + id, null);
}

/** The newest first. */
export function listDrafts(): Draft[] {
  return storedKeys('localStorage')
    .filter((key) => key.startsWith(DRAFT_PREFIX))
    .flatMap((key) => readDraft(key.slice(DRAFT_PREFIX.length)) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}
