import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Host } from '../host.ts';
import { wholeNumber } from '../options.ts';
import { reasonOf, Refusal } from '../refusal.ts';
import { staticServer } from '../static-server.ts';

interface ServeOptions {
  port: number;
  open?: true;
}

const LOOPBACK = '127.0.0.1';
/** PODS on a telephone's keys. */
const DEFAULT_PORT = 7637;
const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

export function localAddress(port = DEFAULT_PORT): string {
  return `http://${LOOPBACK}:${port}/`;
}

export function addServe(program: Command, host: Host): void {
  program
    .command('serve')
    .description('serve the playground to this machine only')
    .option('--port <number>', 'the port; 0 picks a free one', portNumber, DEFAULT_PORT)
    .option('--open', 'open it in the default browser')
    .action((options: ServeOptions) => serve(options, host));
}

function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port < 0 || port > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return port;
}

async function serve({ port, open }: ServeOptions, host: Host): Promise<void> {
  if (!existsSync(join(host.appDirectory, 'index.html'))) {
    throw new Refusal(`there is no built page in ${host.appDirectory}. Run npm run build first.`);
  }
  const server = staticServer(host.appDirectory).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is already in use' : reasonOf(error);
    throw new Refusal(`cannot serve on port ${port}: ${reason}. Choose another with --port.`);
  });
  const address = localAddress((server.address() as AddressInfo).port);
  host.out(`Podscope is at ${address} (Ctrl-C stops it)\n`);
  if (open) openBrowser(address, host);
}

function openBrowser(address: string, host: Host): void {
  spawn(OPENERS[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => host.err('podscope: found no browser to open. Open that address yourself.\n'))
    .unref();
}
