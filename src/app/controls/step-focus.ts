import type { KeyboardEvent } from 'react';

/** Moves the focus among the children that match `selector`, by arrow keys, Home and End. Returns the newly focused one. */
export function stepFocus(
  event: KeyboardEvent<HTMLElement>,
  selector: string,
  [back, forward]: readonly [string, string],
): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const index = items.indexOf(document.activeElement as HTMLElement);
  const next = { [back]: Math.max(index, 0) - 1, [forward]: (index + 1) % items.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return undefined;
  event.preventDefault();
  const item = items.at(next);
  item?.focus();
  return item;
}
