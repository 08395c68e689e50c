// Times the built library on the text from standard input, in a process of its own so that its peak memory is its own.
import { readFileSync } from 'node:fs';
import { simulate } from '../dist/cli/index.js';

const text = readFileSync(0, 'utf8');
const idleMb = process.memoryUsage.rss() / 1e6;
const times = [];
let first;
for (let run = 0; run < Number(process.argv[2]); run++) {
  const startedAt = performance.now();
  const { errors, pods } = simulate(text);
  times.push(performance.now() - startedAt);
  if (errors.length > 0) throw new Error(errors[0].message);
  first ??= { peakMb: process.resourceUsage().maxRSS / 1e3, restarts: pods[0].rows.at(-1).restarts };
}
console.log(JSON.stringify({ times, idleMb, ...first }));
