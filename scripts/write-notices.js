// Collects the licences of everything that the build bundles, for the site and the package alike.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** In the bundle, though no source file imports them: the offline cache's runtime, and the editor's field descriptions. */
const UNIMPORTED = ['workbox-core', 'workbox-precaching', 'workbox-routing', 'workbox-strategies'];
const DESCRIPTIONS = 'kubernetes-models';

const sources = readdirSync('src', { recursive: true }).filter(
  (path) => /\.tsx?$/.test(path) && !/\.test\.|testing/.test(path),
);
const imported = sources.flatMap((path) =>
  [...readFileSync(join('src', path), 'utf8').matchAll(/(?:from|import) '((?:@[\w-]+\/)?\w[\w.-]*)['/]/g)].map(
    ([, name]) => name,
  ),
);

const manifestOf = (name) => JSON.parse(readFileSync(join('node_modules', name, 'package.json'), 'utf8'));
const isBundled = (name) => !name.startsWith('@types/') && existsSync(join('node_modules', name, 'package.json'));
const names = new Set([...imported, ...UNIMPORTED].filter(isBundled));
for (const name of names)
  for (const dependency of Object.keys(manifestOf(name).dependencies ?? {}).filter(isBundled)) names.add(dependency);

const notices = [...names, DESCRIPTIONS].sort().map((name) => {
  const { version, license } = manifestOf(name);
  const files = readdirSync(join('node_modules', name)).filter((file) => /^(licen[cs]e|notice|thirdparty)/i.test(file));
  const texts = files.map((file) => readFileSync(join('node_modules', name, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
});

const heading =
  "Podscope is under the Apache License 2.0. It bundles the packages below. The editor's descriptions of Kubernetes fields are " +
  'Copyright The Kubernetes Authors, under the Apache License 2.0.';
writeFileSync('dist/app/THIRD-PARTY-NOTICES.txt', `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
