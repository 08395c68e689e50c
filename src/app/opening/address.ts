import { FIRST_RUN } from 'virtual:first-run';
import type { Link } from '../../scenario/links/link.ts';
import { NEWEST_VERSION } from '../../scenario/versions.ts';
import { currentDraft, resume } from '../drafts/autosave.ts';
import { listDrafts } from '../drafts/drafts.ts';
import { reporting } from '../reporting.ts';
import { useStore } from '../store/store.ts';
import { openOver } from './open-scenario.ts';

/** The text that the address stands for. */
let linked: string | null = null;

/** Most links were made under today's defaults, and need none of the code that edits a text. */
async function textOf(link: Link): Promise<string> {
  if ((link.kubernetes ?? NEWEST_VERSION) === NEWEST_VERSION && (link.seed ?? 1) === 1) return link.text;
  return (await import('../../scenario/links/pin-defaults.ts')).pinDefaults(link);
}

async function openLink(): Promise<void> {
  if (!location.hash) return;
  const { readOnly, opened } = useStore.getState();
  const { readLink } = await import('../../scenario/links/read-link.ts');
  const link = await readLink(location.hash);
  if (!link) return;
  const text = (linked = await textOf(link));
  const draft = opened > 0 ? currentDraft() : listDrafts()[0];
  openOver(readOnly ? null : draft, { ...link, text });
}

function openWithoutLink(): void {
  const { readOnly, open } = useStore.getState();
  // In an embed whose link is damaged, an example would pass for what was meant.
  if (readOnly) open({ text: location.hash ? '' : FIRST_RUN.text });
  else if (!resume()) open({ text: FIRST_RUN.text });
}

/** Opens the link in the address, or else the tab's last text, or else the first example. */
export async function followAddress(): Promise<void> {
  await reporting(openLink);
  if (useStore.getState().opened === 0) openWithoutLink();

  addEventListener('hashchange', () => (location.hash ? void reporting(openLink) : openWithoutLink()));
  // Once the text has moved on, the address would undo that at the next reload.
  useStore.subscribe(({ text }, before) => {
    if (text === before.text || text === linked || !location.hash) return;
    history.replaceState(null, '', location.pathname + location.search);
  });
}
