import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { IMAGES } from './pods.ts';

interface Transcript {
  shells: (keyof typeof IMAGES)[];
  script: string;
  output: string;
  exitCode: number;
}

const recorded: Transcript[] = parse(readFileSync(new URL('transcripts.yaml', import.meta.url), 'utf8'));

export const TRANSCRIPTS = recorded.flatMap(({ shells, ...rest }) => shells.map((shell) => ({ shell, ...rest })));
