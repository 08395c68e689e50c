import type { Host } from '../host.ts';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 } as const;
export type Ink = keyof typeof CODES;
export type Screen = Pick<Host, 'columns' | 'colour'>;

export function paint({ colour }: Screen, ink: Ink, text: string): string {
  return colour ? `\u001b[${CODES[ink]}m${text}\u001b[0m` : text;
}

/** Breaks text at spaces to fit the screen. Later lines are indented as far as `lead` is long. */
export function wrap({ columns }: Screen, lead: string, text: string): string {
  const width = Math.max(30, columns - lead.length - 1);
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lead + lines.join(`\n${' '.repeat(lead.length)}`);
}
