export const FONT_SIZE = 11;
/** Bold text is this much wider. */
export const BOLD = 1.16;

/** Ems, after DejaVu Sans: the widest font that a system is likely to choose, so a label that fits here fits anywhere. */
function emsOf(character: string): number {
  if (" .,:;'|!iljIJ·/".includes(character)) return 0.33;
  if ('frt()[]-'.includes(character)) return 0.41;
  if ('mwMW@%…'.includes(character)) return 1;
  if (character > '\u2e7f') return 1.3;
  if (character > '~') return 0.9;
  return /[a-z0-9]/.test(character) ? 0.635 : 0.79;
}

/** The most pixels that a label takes. Layout has no DOM to ask. */
export function textWidth(text: string): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * FONT_SIZE;
}

/** The text, shortened with an ellipsis to `room` pixels; empty if too little of it would be left to read. */
export function fitText(text: string, room: number, keep: 'start' | 'end' = 'start'): string {
  if (textWidth(text) <= room) return text;
  const characters = keep === 'start' ? [...text] : [...text].reverse();
  let left = room - textWidth('…');
  const kept = characters.slice(
    0,
    characters.findIndex((character) => (left -= textWidth(character)) < 0),
  );
  if (kept.length < 6) return '';
  return keep === 'start' ? `${kept.join('').trimEnd()}…` : `…${kept.reverse().join('')}`;
}
