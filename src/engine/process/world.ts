import { createBehaviours } from './behaviour/behaviours.ts';
import type { CreateWorld } from './contract.ts';
import { Box } from './kernel/box.ts';
import { environmentError } from './kernel/environment.ts';
import { Kernel } from './kernel/kernel.ts';
import { findExecutable, runtimeRefusal } from './kernel/lookup.ts';
import { userError } from './kernel/user.ts';

export const createWorld: CreateWorld = (context, pod, outside) => {
  const kernel = new Kernel(context, pod, outside, createBehaviours);
  const { behaviours } = kernel;
  return {
    changed: kernel.changed,
    configError: (container) => environmentError(kernel, container) ?? userError(kernel, container),
    hangingMount: (container) => behaviours.hangingMount?.(container) ?? null,
    start(launch) {
      const box = new Box(kernel, launch);
      const name = box.argv[0] ?? '';
      const found = findExecutable(box, name);
      const program = behaviours.mainProgram(box, typeof found === 'string' ? null : found);
      if (!program) return { startError: runtimeRefusal(name, found) };
      kernel.boxes.set(launch.container.name, box);
      box.begin(program);
      return box;
    },
    request: ({ protocol, host, port, path, isTls = false, purpose }, cause) =>
      kernel.network.connect(null, { protocol, host: host || pod.ip, port, path, isTls, purpose, cause }),
    resetNetwork: () => behaviours.resetNetwork?.(),
    finish: () => kernel.finish(),
  };
};
