import { cpus } from 'node:os';
import { engineFigures } from './engine.ts';
import { pageFigures } from './page.ts';

const only = process.argv[2];
const figures = [...(only === 'page' ? [] : engineFigures()), ...(only === 'engine' ? [] : await pageFigures())];

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log('| What | Measured | Aim | Met |\n| --- | --- | --- | --- |');
for (const { what, measured, aim, met } of figures)
  console.log(`| ${what} | ${measured} | ${aim} | ${met ? 'yes' : 'no'} |`);
