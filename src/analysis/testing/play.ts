import { expect } from 'vitest';
import { simulate } from '../../engine/simulate.ts';

export function play(text: string) {
  const trace = simulate(text);
  expect(trace.errors).toEqual([]);
  return trace;
}
