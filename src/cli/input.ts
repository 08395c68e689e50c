import { createReadStream } from 'node:fs';
import { decodeBytes } from '../scenario/input/decode.ts';
import { LIMITS } from '../scenario/limits.ts';
import type { Host } from './host.ts';
import { reasonOf, Refusal } from './refusal.ts';

const STANDARD_INPUT = '-';

export function displayName(file: string): string {
  return file === STANDARD_INPUT ? '<stdin>' : file;
}

/** The text of a file or of standard input. Reading stops at the size limit, as the input may never end. */
export async function readInput(file: string, host: Host): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === STANDARD_INPUT ? host.stdin() : createReadStream(file)) {
      size += (chunk as Buffer).length;
      if (size > LIMITS.textBytes) break;
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    throw new Refusal(`cannot read ${displayName(file)}: ${reasonOf(error)}`);
  }
  if (size > LIMITS.textBytes) {
    throw new Refusal(`${displayName(file)} is larger than the limit of ${LIMITS.textBytes / 2 ** 20} MB.`);
  }
  return decodeBytes(Buffer.concat(chunks));
}
