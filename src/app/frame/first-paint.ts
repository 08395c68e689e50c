import { useStore } from '../store/store.ts';

/** A run that takes longer than this does not hold the editor back. */
const SLOW_RUN_MS = 3000;

/** Resolves once the first result is on the screen. Everything heavy loads after it. */
export const firstPaint = new Promise<void>((resolve) => {
  setTimeout(resolve, SLOW_RUN_MS);
  const stop = useStore.subscribe(({ checkedText }) => {
    if (checkedText === null) return;
    stop();
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
  });
});
