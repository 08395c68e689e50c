import type { Readable } from 'node:stream';

/** What a command uses of the process that it runs in. */
export interface Host {
  stdin(): Readable;
  out(text: string): void;
  err(text: string): void;
  /** The width to lay text out for. */
  columns: number;
  colour: boolean;
  /** Where the built page is. */
  appDirectory: string;
  exitCode: number;
}

const PIPE_COLUMNS = 110;

export function processHost(appDirectory: string): Host {
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early.
      if (error.code === 'EPIPE') return;
      if (stream === stdout) stderr.write(`podscope: cannot write the output: ${error.message}\n`);
      process.exit(2);
    });
  }
  return {
    stdin: () => process.stdin,
    out: (text) => void stdout.write(text),
    err: (text) => void stderr.write(text),
    columns: stdout.columns || PIPE_COLUMNS,
    colour: stdout.isTTY && stdout.hasColors(),
    appDirectory,
    exitCode: 0,
  };
}
