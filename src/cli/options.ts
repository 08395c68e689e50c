import { type Command, InvalidArgumentError } from 'commander';
import { NEWEST_VERSION, VERSIONS } from '../scenario/versions.ts';

/** The flags that fill `ReadOptions`, for every command that simulates. */
export function withReadOptions(command: Command): Command {
  return command
    .option('--kubernetes <version>', `${VERSIONS[0]} to ${NEWEST_VERSION}, in place of the version in the text`)
    .option('--seed <number>', 'in place of the seed in the text', wholeNumber)
    .option('--workload <kind/name>', 'play only this workload, such as deployment/web');
}

export function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text) || !Number.isSafeInteger(Number(text)))
    throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
