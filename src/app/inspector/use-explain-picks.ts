import { useEffect } from 'react';
import { useStore } from '../store/store.ts';
import { showTab } from './current-tab.ts';

/** While `active`, picking an entry in another pane opens Why. A pick made in the inspector leaves its tab open. */
export function useExplainPicks(active: boolean): void {
  useEffect(() => {
    if (!active) return;
    let outside = false;
    const note = ({ target }: Event): void => void (outside = !(target as Element).closest('.inspector'));
    const listening = new AbortController();
    for (const type of ['pointerdown', 'keydown'])
      document.addEventListener(type, note, { capture: true, signal: listening.signal });
    const unsubscribe = useStore.subscribe(({ selection, trace }, before) => {
      const picked = selection !== before.selection && trace === before.trace && typeof selection?.entry === 'number';
      if (picked && outside) showTab('why');
    });
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [active]);
}
