import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { call } from '../src/cli/testing/call.ts';

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const folder = mkdtempSync(join(tmpdir(), 'podscope-docs-'));
const WORKSHOP = 'src/analysis/workshop/fixtures/v1.yaml';
const MANIFEST = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: example/app:1}]}}`;

function blocks(page, language) {
  return [...readFileSync(page, 'utf8').matchAll(/^(`{3,})(\w*)\n([^]*?)^\1$/gm)].flatMap(([, , tag, body]) =>
    tag === language ? body : [],
  );
}

/** A file that can stand for one that an example names. */
function standIn(name) {
  const path = join(folder, name.replaceAll('/', '-').replaceAll('*', 'any'));
  if (name === 'real.json') writeFileSync(path, readFileSync('conformance/recordings/stop-graceful.1.34.json'));
  else if (/scenario|checks/i.test(name)) writeFileSync(path, 'apiVersion: podscope/v1\nkind: Scenario\n');
  else if (/workshop/i.test(name)) writeFileSync(path, readFileSync(WORKSHOP));
  else writeFileSync(path, MANIFEST);
  return path;
}

describe.each(pages)('%s', (page) => {
  test('its links lead somewhere', () => {
    const prose = readFileSync(page, 'utf8')
      .replace(/^(`{3,})[^]*?^\1$/gm, '')
      .replace(/`[^`\n]*`/g, '');
    const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
  });

  for (const [index, text] of blocks(page, 'yaml').entries()) {
    test(`YAML example ${index + 1} is accepted`, async () => {
      const { code, err } = await call(['check', '-'], text);
      expect(code, err).toBeLessThan(2);
    });
  }

  for (const line of blocks(page, 'sh').flatMap((block) => block.split('\n'))) {
    const words = /(?:^|\| )podscope ([^>#|]*)/.exec(line)?.[1].trim().split(/\s+/);
    if (!words) continue;
    test(line, async () => {
      // These two would reach a cluster or never return. With no file and no page, they stop just after their flags.
      if (words[0] === 'record' || words[0] === 'serve') {
        expect((await call(words)).err).toMatch(/^podscope: (cannot read|there is no built page)/i);
        return;
      }
      const args = words.map((word) =>
        /\.(ya?ml|json|svg|md)$/.test(word) && !existsSync(word) ? standIn(word) : word,
      );
      const { code, err } = await call(args, MANIFEST);
      expect(code, err).toBeLessThan(2);
    });
  }

  for (const [index, code] of blocks(page, 'js').entries()) {
    test(`program ${index + 1} runs against the built library`, () => {
      const program = `const text = ${JSON.stringify(MANIFEST)};\n${code.replace("'podscope'", `'${pathToFileURL(resolve('dist/cli/index.js'))}'`)}`;
      expect(() => execFileSync('node', ['--input-type=module'], { input: program })).not.toThrow();
    });
  }
});
