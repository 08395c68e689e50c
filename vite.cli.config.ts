import { defineConfig } from 'vite';

/** The command and the library, bundled so that the package has no runtime dependencies. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rollupOptions: { input: { podscope: 'src/cli/main.ts', index: 'src/index.ts' } },
  },
});
