import { type Colour, colourOf, type Theme } from '../../analysis/timeline/palette.ts';
import { monaco } from './monaco.ts';

const TOKENS: Record<string, Colour> = {
  '': 'text',
  comment: 'text-muted',
  type: 'accent',
  'string.yaml': 'text',
  string: 'text',
  number: 'good',
  keyword: 'good',
  namespace: 'warn',
  tag: 'warn',
  delimiter: 'text-muted',
  operators: 'text-muted',
};

const PARTS: Record<string, Colour> = {
  focusBorder: 'focus',
  'editor.background': 'surface',
  'editor.foreground': 'text',
  'editor.lineHighlightBackground': 'surface-sunken',
  'editorLineNumber.foreground': 'text-muted',
  'editorLineNumber.activeForeground': 'text',
  'editorIndentGuide.background1': 'border',
  'editorIndentGuide.activeBackground1': 'border',
  'editorError.foreground': 'bad',
  'editorWarning.foreground': 'warn',
  'editorWidget.background': 'surface-raised',
  'editorWidget.border': 'border',
};

/** Dresses Monaco in the page's palette. */
export function applyTheme(theme: Theme): void {
  monaco.editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(TOKENS).map(([token, colour]) => ({ token, foreground: colourOf(colour, theme) })),
    colors: Object.fromEntries(Object.entries(PARTS).map(([part, colour]) => [part, colourOf(colour, theme)])),
  });
  monaco.editor.setTheme(theme);
}
