import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** The browser named by PODSCOPE_CHROMIUM, or else one on PATH; undefined leaves the choice to Playwright. */
export function findChromium() {
  if (process.env.PODSCOPE_CHROMIUM) return process.env.PODSCOPE_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}
