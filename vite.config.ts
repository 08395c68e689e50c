import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';

/** Monaco and React Flow set inline styles. Scripts get no such allowance, and nothing may leave the origin. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } }],
};

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [react(), contentSecurityPolicy],
  // monaco-yaml imports a path that monaco-editor no longer exports.
  resolve: { alias: { 'monaco-editor/esm/vs': 'monaco-editor' } },
  // Without the workers as entries, a cold dev server finds their imports late and reloads the page.
  optimizeDeps: { entries: ['index.html', 'src/**/*.worker.ts'] },
  worker: { format: 'es' },
  build: { outDir: 'dist/app', reportCompressedSize: false, modulePreload: { polyfill: false } },
});
