import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', '**/testing/**', 'e2e/**'];

/** Data flows one way: a folder may not import from those listed for it. */
const LATER_LAYERS = {
  scenario: ['trace', 'engine', 'analysis', 'app', 'cli'],
  trace: ['engine', 'analysis', 'app', 'cli'],
  engine: ['analysis', 'app', 'cli'],
  analysis: ['app', 'cli'],
  app: ['cli'],
  cli: ['app'],
};

const layering = Object.entries(LATER_LAYERS).map(([layer, later]) => ({
  files: [`src/${layer}/**`],
  ignores: TESTS,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${later.join('|')})/`, message: `${layer} may import only from earlier layers.` },
          ...(layer === 'cli' ? [] : [{ regex: '^node:', message: 'Only the command line may use Node.' }]),
          ...(layer === 'app' ? [] : [{ regex: '^(react|zustand)', message: 'Only the app may use React.' }]),
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.cache', 'test-results', 'playwright-report', 'bench/**/node_modules'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }] },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['src/app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  {
    files: ['src/engine/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'Promise', 'setTimeout', 'performance', 'window', 'document', 'process'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random' },
        { object: 'Date', property: 'now' },
      ],
    },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  layering,
);
