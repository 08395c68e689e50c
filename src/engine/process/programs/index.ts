import type { Image, Program } from '../kernel/program.ts';

export function everydayProgram(_image: Image, _name: string): Program | null | undefined {
  return undefined;
}
