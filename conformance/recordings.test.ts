import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { simulate } from '../src/index.ts';
import { faults } from './compare.js';

const folder = new URL('recordings/', import.meta.url);
const files = readdirSync(folder);
const read = (name) => readFileSync(new URL(name, folder), 'utf8');

test('every scenario has a recording', () => {
  const scenarios = files.filter((name) => name.endsWith('.yaml')).map((name) => name.slice(0, -'yaml'.length));
  expect(scenarios.filter((stem) => !files.some((name) => name.startsWith(`${stem}1.`)))).toEqual([]);
});

test.each(files.filter((name) => name.endsWith('.json')))('%s', (name) => {
  const [, stem, kubernetes] = name.match(/^(.*)\.(1\.\d+)\.json$/);
  const text = read(`${stem}.yaml`);
  const ladder = text.includes('BackOffDecay: true') ? [8, 16, 32, 60] : [10, 20, 40, 80, 160, 300];
  const duration = Number(text.match(/\bduration: (\d+)s/)[1]);

  expect(faults(simulate(text, { kubernetes }), JSON.parse(read(name)).takes, { duration, ladder })).toEqual([]);
});
