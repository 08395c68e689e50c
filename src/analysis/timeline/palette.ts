export type Theme = 'light' | 'dark';

/**
 * Every colour of the page and of its exports, as [light, dark]. `src/app/styles/palette.css` is written from this
 * table by its test. A name that ends in `-ink` is for text, glyphs and edges on the fill of the same name.
 */
export const PALETTE = {
  surface: ['#ffffff', '#15181d'],
  'surface-sunken': ['#f5f6f8', '#101216'],
  'surface-raised': ['#ffffff', '#20252c'],
  'surface-hover': ['#eceff3', '#272d36'],
  text: ['#1b2028', '#e6e9ee'],
  'text-muted': ['#59626f', '#9ea8b6'],
  border: ['#dfe3e8', '#2c323b'],
  'border-strong': ['#848d9a', '#6b7584'],
  accent: ['#2457d6', '#86abff'],
  'accent-soft': ['#e6edfd', '#1e2c4a'],
  'on-accent': ['#ffffff', '#0d1526'],
  focus: ['#2457d6', '#86abff'],
  highlight: ['#fff4c7', '#38321a'],
  good: ['#146c39', '#6fd597'],
  'good-soft': ['#dff3e6', '#173323'],
  warn: ['#845200', '#f0bd5e'],
  'warn-soft': ['#fdf0d0', '#392c12'],
  bad: ['#b3261e', '#ff948a'],
  'bad-soft': ['#fde5e2', '#421e1c'],
  'activity-waiting': ['#eceef2', '#252a32'],
  'activity-waiting-ink': ['#555e6b', '#a9b2bf'],
  'activity-pulling': ['#c8ecf2', '#17434b'],
  'activity-pulling-ink': ['#0b5866', '#9be0ec'],
  'activity-creating': ['#d5dce8', '#333d4e'],
  'activity-creating-ink': ['#404e66', '#c3cee0'],
  'activity-blocked': ['#fad4e4', '#55233a'],
  'activity-blocked-ink': ['#931b50', '#ffb8d5'],
  'activity-starting': ['#fbe9a6', '#514315'],
  'activity-starting-ink': ['#684e00', '#f7df8c'],
  'activity-running': ['#bfd9fb', '#21436f'],
  'activity-running-ink': ['#16478a', '#c0dbff'],
  'activity-ready': ['#b2e3c1', '#1d5034'],
  'activity-ready-ink': ['#11552d', '#b0edc5'],
  'activity-preStop': ['#dccdf8', '#463371'],
  'activity-preStop-ink': ['#52309c', '#ddceff'],
  'activity-awaitingStop': ['#e6e0d3', '#403b30'],
  'activity-awaitingStop-ink': ['#5b5039', '#dcd3be'],
  'activity-stopping': ['#fdcfa4', '#653914'],
  'activity-stopping-ink': ['#7d3a00', '#ffd3a8'],
  'activity-backOff': ['#fbdedb', '#472524'],
  'activity-backOff-ink': ['#9f2a21', '#ffb1a9'],
  'activity-succeeded': ['#e4f1e8', '#1b2d23'],
  'activity-succeeded-ink': ['#2b6542', '#8fcfa7'],
  'activity-failed': ['#f7b9b3', '#6e2622'],
  'activity-failed-ink': ['#85160f', '#ffd2cd'],
} as const satisfies Record<string, readonly [light: string, dark: string]>;

export type Colour = keyof typeof PALETTE;

export const FONTS = {
  sans: "-apple-system, BlinkMacSystemFont, 'Segoe UI', Inter, Roboto, system-ui, sans-serif",
  mono: "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
} as const;

export function colourOf(colour: Colour, theme: Theme): string {
  return PALETTE[colour][theme === 'light' ? 0 : 1];
}
