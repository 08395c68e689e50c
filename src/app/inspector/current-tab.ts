import { create } from 'zustand';

export const useCurrentTab = create<string>()(() => 'why');

/** Opens a tab of the inspector by its id in `TABS`. */
export function showTab(id: string): void {
  useCurrentTab.setState(id, true);
}
