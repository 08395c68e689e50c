import { isWorkshop } from '../../analysis/workshop/is-workshop.ts';
import { readStored, writeStored } from '../storage.ts';
import { useStore } from '../store/store.ts';
import { nameOfRun } from '../name-of-run.ts';
import { type Draft, DRAFT_PREFIX, listDrafts, readDraft, writeDraft } from './drafts.ts';

const TAB_KEY = 'podscope.tab';
/** A longer text is saved once typing pauses. */
const LONG_TEXT = 100_000;
const PAUSE_MS = 1000;

/** The draft that this tab writes to, as it last saw it. A text becomes a draft at its first edit. */
let own: Pick<Draft, 'id' | 'text'> | null = null;
let unsaved: { text: string; title: string } | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;
let failing = false;

/** What a reload brings back, unless the address holds a link. */
export function rememberTab(text: string): void {
  if (!writeStored('sessionStorage', TAB_KEY, { text, id: own?.id })) writeStored('sessionStorage', TAB_KEY, null);
}

function save(): void {
  clearTimeout(timer);
  if (!unsaved) return;
  // Once another tab has changed the draft it is that tab's, and this one carries on in a new one.
  const id = own && readDraft(own.id)?.text === own.text ? own.id : Math.random().toString(36).slice(2);
  const saved = writeDraft({ id, ...unsaved, savedAt: Date.now() });
  if (saved) own = { id, text: unsaved.text };
  else if (!failing) {
    const text = 'This browser has no room for the draft. Save it as a file to keep it.';
    useStore.getState().notify({ tone: 'error', text });
  }
  failing = !saved;
  rememberTab(unsaved.text);
  unsaved = null;
}

function scheduleSave(): void {
  const { text, trace } = useStore.getState();
  unsaved = { text, title: !trace && isWorkshop(text) ? 'Workshop' : nameOfRun(trace) };
  clearTimeout(timer);
  timer = setTimeout(save, text.length > LONG_TEXT ? PAUSE_MS : 0);
}

export function openDraft({ id, text }: Pick<Draft, 'id' | 'text'>): void {
  useStore.getState().open({ text });
  own = { id, text };
  rememberTab(text);
}

/** The draft on the screen, saved up to the last keystroke. */
export function currentDraft(): Pick<Draft, 'id' | 'text'> | null {
  save();
  return own && { id: own.id, text: useStore.getState().text };
}

/** Opens what this tab showed before a reload, or else the newest draft. Returns whether there was one. */
export function resume(): boolean {
  const { id, text } = Object(readStored('sessionStorage', TAB_KEY));
  if (typeof text !== 'string') {
    const [newest] = listDrafts();
    if (newest) openDraft(newest);
    return newest !== undefined;
  }
  if (typeof id !== 'string') useStore.getState().open({ text });
  else {
    openDraft({ id, text });
    if (readDraft(id)?.text !== text) scheduleSave();
  }
  return true;
}

export function startAutosave(): void {
  useStore.subscribe((now, before) => {
    if (now.opened !== before.opened) {
      save();
      own = null;
      failing = false;
    } else if (now.mode === 'workshop') return;
    else if (now.text !== before.text) scheduleSave();
    else if (own && nameOfRun(now.trace) !== nameOfRun(before.trace) && now.text !== now.original) scheduleSave();
  });
  addEventListener('storage', ({ key, newValue }) => {
    if (own && key === DRAFT_PREFIX + own.id && newValue !== null && readDraft(own.id)?.text !== own.text) {
      scheduleSave();
    }
  });
  addEventListener('pagehide', save);
  document.addEventListener('visibilitychange', save);
  addEventListener('beforeunload', (event) => {
    save();
    if (failing) event.preventDefault();
  });
}
