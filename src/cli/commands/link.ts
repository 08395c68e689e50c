import { type Command, InvalidArgumentError } from 'commander';
import { LinkError } from '../../scenario/links/link.ts';
import { findSecrets } from '../../scenario/links/secrets.ts';
import { writeLink } from '../../scenario/links/write-link.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Host } from '../host.ts';
import { displayName, readInput } from '../input.ts';
import { Refusal, REFUSED } from '../refusal.ts';
import { diagnosticLines } from '../text/diagnostics.ts';
import { localAddress } from './serve.ts';

export function addLink(program: Command, host: Host): void {
  program
    .command('link')
    .description('print a link that opens a file in the playground; nothing is uploaded')
    .argument('<file>', 'manifests and at most one Scenario; - for standard input')
    .option('--base <url>', 'where the playground is served', pageAddress, localAddress())
    .action((file: string, { base }: { base: string }) => link(file, base, host));
}

function pageAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
    throw new InvalidArgumentError('It must be an http or https address.');
  url.hash = '';
  return url.href;
}

async function link(file: string, base: string, host: Host): Promise<void> {
  const text = await readInput(file, host);
  const { scenario, errors } = readScenario(text);
  if (!scenario) {
    host.err(diagnosticLines(displayName(file), 'error', errors));
    host.exitCode = REFUSED;
    return;
  }
  const secrets = findSecrets(text).map(({ line, what }) => ({
    line,
    column: 1,
    endLine: line,
    endColumn: 1,
    field: null,
    message: `Whoever has the link can read ${what}.`,
  }));
  host.err(diagnosticLines(displayName(file), 'warning', secrets));
  try {
    host.out(
      `${base}${writeLink({ text, kubernetes: scenario.features.version, seed: scenario.settings.seed ?? 1 })}\n`,
    );
  } catch (error) {
    throw error instanceof LinkError ? new Refusal(error.message) : error;
  }
}
