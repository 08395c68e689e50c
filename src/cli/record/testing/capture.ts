// Writes the fixture that the tests replay: tsx src/cli/record/testing/capture.ts SCENARIO CONTEXT OUT
import { writeFileSync } from 'node:fs';
import { record, WALL_CLOCK } from '../../commands/record.ts';
import { processHost } from '../../host.ts';
import { kubectlFor } from '../kubectl.ts';

const [scenario, context, out] = process.argv.slice(2);
const real = kubectlFor(context);
const calls = [];

const listening = {
  ...real,
  async run(args, input) {
    const reply = await real.run(args, input);
    calls.push({ args, endedAt: Date.now(), reply });
    return reply;
  },
  follow(args, onLine) {
    const call = { args, lines: [] };
    calls.push(call);
    return real.follow(args, (line) => {
      // managedFields is most of the output, and nothing reads it.
      const lean =
        args[0] === 'get'
          ? JSON.stringify(JSON.parse(line), (key, value) => (key === 'managedFields' ? undefined : value))
          : line;
      call.lines.push({ at: Date.now(), line: lean });
      onLine(line);
    });
  },
};

await record(scenario, { context, yes: true }, processHost(''), listening, WALL_CLOCK);
writeFileSync(out, `${JSON.stringify(calls)}\n`);
