import { type ChildProcess, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { reasonOf, Refusal } from '../refusal.ts';

export interface Reply {
  ok: boolean;
  out: string;
  err: string;
}

/** The way to a cluster. Arguments go to kubectl as they are, through no shell. */
export interface Kubectl {
  run(args: string[], input?: string): Promise<Reply>;
  /** Passes on each line of a command's output until it ends or `stopFollowing` is called. */
  follow(args: string[], onLine: (line: string) => void): Promise<Reply>;
  stopFollowing(): void;
}

export function kubectlFor(context: string): Kubectl {
  const followers = new Set<ChildProcess>();
  const start = (
    args: string[],
    onLine: (line: string) => void,
    input = '',
  ): [ChildProcess, Promise<Omit<Reply, 'out'>>] => {
    // In a process group of its own, Ctrl-C does not cut a command short: the clean-up above all.
    const child = spawn('kubectl', [`--context=${context}`, ...args], { detached: process.platform !== 'win32' });
    let err = '';
    child.stderr.on('data', (chunk: Buffer) => (err += chunk.toString()));
    child.stdin.on('error', () => undefined).end(input);
    createInterface(child.stdout).on('line', onLine);
    const ended = new Promise<Omit<Reply, 'out'>>((resolve, reject) => {
      child.on('error', (error) =>
        reject(new Refusal(`cannot run kubectl, which must be on PATH: ${reasonOf(error)}`)),
      );
      child.on('close', (code) => resolve({ ok: code === 0, err: err.trim() }));
    });
    return [child, ended];
  };
  return {
    async run(args, input) {
      const lines: string[] = [];
      const reply = await start(args, (line) => lines.push(line), input)[1];
      return { ...reply, out: lines.join('\n') };
    },
    async follow(args, onLine) {
      const [child, ended] = start(args, onLine);
      followers.add(child);
      return { ...(await ended.finally(() => followers.delete(child))), out: '' };
    },
    stopFollowing() {
      for (const child of followers) child.kill();
    },
  };
}

/** The output of a command that must succeed. */
export async function demand(kubectl: Kubectl, args: string[], input?: string): Promise<string> {
  const { ok, out, err } = await kubectl.run(args, input);
  if (!ok) throw new Refusal(`kubectl ${args[0]} failed: ${err}`);
  return out;
}
