import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomScenario } from './scenario.ts';

const [folder, first, count] = process.argv.slice(2);
if (!folder || !Number.isInteger(Number(first)) || !Number.isInteger(Number(count))) {
  console.error('Usage: npm run generate -- FOLDER FIRST_SEED COUNT');
  process.exit(2);
}
mkdirSync(folder, { recursive: true });
for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  writeFileSync(join(folder, `random-${seed}.yaml`), randomScenario(seed));
}
