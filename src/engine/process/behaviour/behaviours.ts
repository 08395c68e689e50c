import { PROBE_TYPES, kindOf, probeOf, resolvePort } from '../../../scenario/model/containers.ts';
import type { Container } from '../../../scenario/model/pod.ts';
import { anyOf, Latch, sleep, type Task } from '../../clock/task.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Process } from '../kernel/process.ts';
import type { Image } from '../kernel/program.ts';
import type { Behaviours } from '../kernel/seam.ts';

function imageOf({ image }: Container): Image {
  const name = /([^/:@]+)(:[^/]*)?(@.*)?$/.exec(image)?.[1] ?? image;
  const base = { entrypoint: [], stopSignal: 'SIGTERM', hasBash: false };
  if (name === 'busybox' || name === 'alpine') {
    return { ...base, shell: 'ash', tools: 'busybox', isComplete: name === 'busybox', cmd: ['sh'] };
  }
  const gnu = { ...base, shell: 'dash', hasBash: true, tools: 'gnu', isComplete: false } as const;
  return name === 'debian' || name === 'ubuntu' ? { ...gnu, cmd: ['bash'] } : { ...gnu, entrypoint: [name], cmd: [] };
}

function portsOf(container: Container): Set<number> {
  const probed = PROBE_TYPES.flatMap((type) => {
    const { httpGet, tcpSocket, grpc } = probeOf(container, type) ?? {};
    const port = (httpGet ?? tcpSocket ?? grpc)?.port;
    return (port === undefined ? undefined : resolvePort(container, port)) ?? [];
  });
  return new Set([...(container.ports ?? []).map(({ containerPort }) => containerPort), ...probed]);
}

function* assumed(proc: Process): Task<number> {
  const { box, kernel } = proc;
  box.assume('program', proc.name, `Nothing is known about ${proc.name}, so it is assumed to work.`);
  if (!proc.isMain) return 0;
  const stopped = new Latch();
  proc.handlers.set(box.stopSignal, (cause) => {
    proc.cause = cause;
    stopped.set();
  });
  proc.isEndless = kindOf(kernel.pod.spec, box.container.name) !== 'init' && !/^(cron)?job\//.test(kernel.pod.workload);
  yield anyOf(sleep(proc.isEndless ? 2000 : 5000), stopped.opened);
  if (!proc.isEndless && !stopped.isSet) return 0;
  if (!stopped.isSet) for (const port of portsOf(box.container)) kernel.network.listen(proc, port, false, () => ({}));
  yield stopped.opened;
  yield sleep(1000);
  return 0;
}

export function createBehaviours(_kernel: Kernel): Behaviours {
  return {
    imageOf,
    assumedProgram: () => assumed,
    mainProgram: (_box, found) => found,
    memoryChanged(box, cause) {
      if (box.declaredMemory > box.memoryLimit) box.terminate({ exitCode: 137, oomKilled: true, cause });
    },
    usageAt: (box) => ({ cpu: 0, memory: box.declaredMemory }),
  };
}
