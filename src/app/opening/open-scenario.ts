import { currentDraft, openDraft } from '../drafts/autosave.ts';
import { useStore } from '../store/store.ts';
import type { Opening } from '../store/text.ts';

/** Opens a text in place of the present one, and offers the way back to a draft. */
export function openScenario(opening: Opening, draft = currentDraft()): void {
  const { open, notify } = useStore.getState();
  open(opening);
  const back = draft && { label: 'Back to my draft', run: () => openDraft(draft) };
  notify(back && { tone: 'info', text: 'Your draft is kept under Drafts.', action: back });
}
