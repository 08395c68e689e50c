import { LIMITS } from '../../../scenario/limits.ts';
import type { LogLine } from '../../../trace/recording.ts';
import type { Context } from '../../context.ts';
import { Stream } from './streams.ts';

/** The runtime splits longer lines. */
const MAX_LINE = 16_384;
/** Room that is kept for what a container says after its first signal. */
const LAST_WORDS = 50;
const MAX_LINES = 5000;
const MAX_CHARACTERS = 2 ** 20;
/** What each run may still log once the trace as a whole has its fill. */
const FIRST_WORDS = 10;

const linesByTrace = new WeakMap<Context, number>();

/** The log of one run. Once it is full, writing to it changes nothing, so a chatty loop becomes an idle one. */
export class Log {
  readonly stdout: LogStream = new LogStream(this);
  readonly stderr: LogStream = new LogStream(this);
  isFull = false;
  private room = MAX_LINES - LAST_WORDS;
  private characters = 0;

  constructor(
    private readonly context: Context,
    private readonly lines: LogLine[],
  ) {}

  add(line: string): void {
    if (this.isFull) return;
    this.characters += line.length;
    const total = (linesByTrace.get(this.context) ?? 0) + 1;
    linesByTrace.set(this.context, total);
    const room = total < LIMITS.logLines ? this.room : FIRST_WORDS;
    this.isFull = this.lines.length + 1 >= room || this.characters > MAX_CHARACTERS;
    this.lines.push({ at: this.context.seconds, line: this.isFull ? '[Podscope leaves out further lines]' : line });
  }

  admitLastWords(): void {
    if (this.room === MAX_LINES) return;
    this.room = MAX_LINES;
    this.characters = 0;
    this.isFull = false;
  }

  flush(): void {
    this.stdout.flush();
    this.stderr.flush();
  }
}

class LogStream extends Stream {
  private partial = '';

  constructor(private readonly log: Log) {
    super();
  }

  override write(text: string): null {
    if (this.log.isFull) return null;
    this.traffic++;
    const lines = (this.partial + text).split('\n');
    this.partial = lines.pop() ?? '';
    for (const line of lines) this.log.add(line.endsWith('\r') ? line.slice(0, -1) : line);
    if (this.partial.length > MAX_LINE) this.flush();
    return null;
  }

  flush(): void {
    if (this.partial !== '') this.log.add(this.partial);
    this.partial = '';
  }
}
