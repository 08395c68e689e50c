import { readFileSync } from 'node:fs';

const anonymous = (args) => args.join(' ').replaceAll(/podscope-[0-9a-f]{8}/g, 'NAMESPACE');

/** A kubectl and a clock that play back what a real cluster answered. `onWait` runs before each wait. */
export function replay({ onWait = () => undefined, fails = '' } = {}) {
  const calls = JSON.parse(readFileSync('src/cli/record/fixtures/kubectl.json', 'utf8'));
  const asked = [];
  const inputs = [];
  let pending = [];
  let now = 0;

  const take = (args) => {
    asked.push(anonymous(args));
    const index = calls.findIndex((call) => anonymous(call.args) === anonymous(args));
    if (index < 0) throw new Error(`The real cluster was never asked: ${anonymous(args)}`);
    return calls.splice(index, 1)[0];
  };
  const kubectl = {
    async run(args, input) {
      const { reply, endedAt } = take(args);
      if (input) inputs.push(JSON.parse(input));
      if (args[0] === 'create') now = Math.max(now, Math.min(endedAt, pending[0]?.at ?? Infinity));
      return fails && anonymous(args).includes(fails) ? { ok: false, out: '', err: 'forbidden' } : reply;
    },
    follow(args, onLine) {
      pending = [...pending, ...take(args).lines.map((line) => ({ ...line, onLine }))].sort((a, b) => a.at - b.at);
      return new Promise(() => undefined);
    },
    stopFollowing: () => (pending = []),
  };
  const clock = {
    now: () => now,
    async wait(ms, signal) {
      onWait(ms);
      const until = signal.aborted ? now : now + ms;
      while (pending[0]?.at <= until) {
        const { at, line, onLine } = pending.shift();
        now = Math.max(now, at);
        onLine(line);
      }
      now = Math.max(now, until);
    },
  };
  return { kubectl, clock, asked, inputs };
}
