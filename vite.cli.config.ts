import { cpSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { defineConfig, parseSync, type Plugin, Visitor } from 'vite';
import { bytecodePathOf, compile } from './scripts/launcher/load.js';

/** Adds the entry points, and the bytecode that they load. */
const launcher: Plugin = {
  name: 'launcher',
  writeBundle({ dir = '' }, bundle) {
    cpSync('scripts/launcher', dir, { recursive: true });
    for (const name of Object.keys(bundle)) {
      const file = resolve(dir, name);
      // V8 would otherwise leave each function until its first call.
      setFlagsFromString('--no-lazy');
      const script = compile(file);
      setFlagsFromString('--lazy');
      writeFileSync(bytecodePathOf(file), script.createCachedData());
    }
  },
};

/**
 * In Node 20, each `{ ...old, added }` makes an object of a new hidden class, and every later read of it misses V8's caches.
 * A literal that does not begin with its spread means the same and has no such cost.
 */
const steadyShapes: Plugin = {
  name: 'steady-shapes',
  renderChunk(code, { fileName }) {
    const cuts = [0];
    new Visitor({
      ObjectExpression({ start, properties }) {
        if (properties.length > 1 && properties[0]?.type === 'SpreadElement') cuts.push(start + 1);
      },
    }).visit(parseSync(fileName, code).program);
    return cuts.map((from, index) => code.slice(from, cuts[index + 1])).join(' __proto__: Object.prototype,');
  },
};

/** The command and the library, bundled so that the package has no runtime dependencies. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  plugins: [steadyShapes, launcher],
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/cli',
    rollupOptions: {
      input: { command: 'src/cli/main.ts', library: 'src/index.ts' },
      // Node 20 takes bytecode only for scripts, not for modules.
      output: { format: 'cjs', strict: true, entryFileNames: '[name].cjs', chunkFileNames: 'assets/[name]-[hash].cjs' },
    },
  },
});
