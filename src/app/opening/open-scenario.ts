import { currentDraft, openDraft, rememberTab } from '../drafts/autosave.ts';
import type { Draft } from '../drafts/drafts.ts';
import { useStore } from '../store/store.ts';
import type { Opening } from '../store/text.ts';

/** Opens a text in place of the present one, and offers the way back to a draft. */
export function openOver(draft: Pick<Draft, 'id' | 'text'> | null | undefined, opening: Opening): void {
  const { open, notify } = useStore.getState();
  open(opening);
  const back = draft && { label: 'Back to my draft', run: () => openDraft(draft) };
  notify(back ? { tone: 'info', text: 'Your draft is kept under Drafts.', action: back } : null);
}

/** For a text that the address does not hold: an example or a file. */
export function openScenario(opening: Opening): void {
  openOver(currentDraft(), opening);
  rememberTab(opening.text);
}
