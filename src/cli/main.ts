#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { processHost } from './host.ts';
import { podscope } from './program.ts';

const appDirectory = fileURLToPath(new URL('../app', import.meta.url));

// Calling process.exit would cut off output that a pipe has not taken yet.
process.exitCode = await podscope(process.argv.slice(2), processHost(appDirectory));
