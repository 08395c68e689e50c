import { expect, test } from 'vitest';
import { type Colour, colourOf, FONTS, PALETTE, type Theme } from '../../analysis/timeline/palette.ts';

const COLOURS = Object.keys(PALETTE) as Colour[];

function declarations(theme: Theme, indent: string) {
  const lines = [`color-scheme: ${theme};`, ...COLOURS.map((name) => `--${name}: ${colourOf(name, theme)};`)];
  return lines.map((line) => indent + line).join('\n');
}

function luminance(hex: string) {
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
}

test('palette.css is the palette table', async () => {
  await expect(`/* Written from src/analysis/timeline/palette.ts by \`npx vitest run -u src/app/styles\`. */
:root {
  --font-sans: ${FONTS.sans};
  --font-mono: ${FONTS.mono};
  --shadow: 0 6px 24px rgb(0 0 0 / 18%);
${declarations('light', '  ')}
}

:root[data-theme='dark'] {
${declarations('dark', '  ')}
}

@media (prefers-color-scheme: dark) {
  :root:not([data-theme='light']) {
${declarations('dark', '    ')}
  }
}
`).toMatchFileSnapshot('./palette.css');
});

test.each(['light', 'dark'] as const)('text has AA contrast in the %s theme', (theme) => {
  const grounds = COLOURS.filter((name) => /^surface|-soft$|^highlight$/.test(name));
  const inks = COLOURS.filter((name) => name.endsWith('-ink'));
  const pairs = [
    ['on-accent', 'accent'],
    ...['text', 'text-muted', 'accent', 'good', 'warn', 'bad'].flatMap((ink) => grounds.map((fill) => [ink, fill])),
    ...inks.flatMap((ink) => [
      [ink, ink.slice(0, -4)],
      [ink, 'surface'],
      ['text', ink.slice(0, -4)],
    ]),
  ] as Colour[][];
  const weak = pairs.filter((pair) => {
    const levels = pair.map((name) => luminance(colourOf(name, theme)) + 0.05);
    return Math.max(...levels) / Math.min(...levels) < 4.5;
  });
  expect(weak).toEqual([]);
});
