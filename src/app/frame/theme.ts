import type { Theme } from '../../analysis/timeline/palette.ts';
import { readStored, writeStored } from '../storage.ts';
import { useStore } from '../store/store.ts';

const KEY = 'podscope.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const stored = readStored('localStorage', KEY);
let choice: Theme | null = stored === 'light' || stored === 'dark' ? stored : null;

function apply(): void {
  const theme = choice ?? (systemDark.matches ? 'dark' : 'light');
  document.documentElement.dataset.theme = theme;
  useStore.setState({ theme });
}

/** Null follows the system. */
export function chosenTheme(): Theme | null {
  return choice;
}

export function chooseTheme(theme: Theme | null): void {
  choice = theme;
  writeStored('localStorage', KEY, theme);
  apply();
}

export function followTheme(): void {
  apply();
  systemDark.addEventListener('change', apply);
}
