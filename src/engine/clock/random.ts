export type RandomKey = readonly (string | number)[];

/**
 * A number in [0, 1) that depends on the seed and the key alone. With no shared stream, an edit to one container
 * leaves the jitter of every other as it was.
 */
export function draw(seed: number, key: RandomKey): number {
  return finish(hashOf(seed, key));
}

/** Gives `draw(seed, [...key, 0])`, then the same with 1, and so on. */
export function series(seed: number, key: RandomKey): () => number {
  const hash = hashOf(seed, key);
  let nth = 0;
  return () => finish(mix(hash, nth++));
}

function mix(start: number, part: string | number): number {
  const text = typeof part === 'string' ? part : String(part);
  let hash = start;
  for (let index = 0, { length } = text; index < length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
}

function hashOf(seed: number, key: RandomKey): number {
  let hash = Math.imul(seed ^ 0x811c9dc5, 0x01000193);
  for (let index = 0; index < key.length; index++) hash = mix(hash, key[index] ?? '');
  return hash;
}

function finish(mixed: number): number {
  const hash = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** The alphabet of the API server's generated names. */
const NAME_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';

export function drawName(seed: number, key: RandomKey, length: number, alphabet = NAME_ALPHABET): string {
  const codes = new Array<number>(length);
  const hash = hashOf(seed, key);
  let rest = 0;
  for (let index = 0; index < length; index++) {
    // One draw has enough bits for five characters.
    if (index % 5 === 0) rest = finish(mix(hash, index));
    rest *= alphabet.length;
    codes[index] = alphabet.charCodeAt(Math.floor(rest));
    rest -= Math.floor(rest);
  }
  return String.fromCharCode(...codes);
}
