import { create } from 'zustand';
import type { Trial } from '../../analysis/trials/trial.ts';
import { useStore } from '../store/store.ts';

interface Opened {
  trial: Trial;
  /** The user's own text, and that text with the trial written into it. */
  origin: string;
  text: string;
}

/** Every trial opened from the present origin, since undo can return to any of them. */
const useOpened = create<Opened[]>()(() => []);

/** The text that margins and the sweep are about: the user's own, also while one of its trials is on show. */
export function useSubject(): { text: string; shown: Trial | null } {
  const traced = useStore((state) => state.tracedText ?? '');
  const opened = useOpened((all) => all.findLast(({ text }) => text === traced));
  return { text: opened?.origin ?? traced, shown: opened?.trial ?? null };
}

/** Each message from the worker holds new copies. */
export function isShown(trial: Trial | null, shown: Trial | null): boolean {
  return trial !== null && JSON.stringify(trial) === JSON.stringify(shown);
}

/** Writes a trial into the text as one edit; with no trial, takes the one on show out again. */
export function openTrial(origin: string, trial: Trial | null): void {
  void useStore.getState().edit(async (present) => {
    const earlier = useOpened.getState().filter((opened) => opened.origin === origin);
    if (present !== origin && !earlier.some(({ text }) => text === present))
      throw new Error('This result is of an earlier text. Mend the YAML first.');
    if (!trial) return origin;
    const { writeTrial } = await import('../../analysis/trials/write-trial.ts');
    const text = writeTrial(origin, trial);
    useOpened.setState([...earlier, { trial, origin, text }], true);
    return text;
  });
}
