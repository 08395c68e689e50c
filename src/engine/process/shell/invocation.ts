import type { Box } from '../kernel/box.ts';
import type { Program } from '../kernel/program.ts';

export function scriptProgram(box: Box, _text: string): Program | null {
  return box.kernel.behaviours.assumedProgram('sh');
}
