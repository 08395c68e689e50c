import type { Container, RunAs } from '../../../scenario/model/pod.ts';
import type { Kernel } from './kernel.ts';

export function runAsOf({ pod }: Kernel, container: Container): RunAs {
  return { ...pod.spec.securityContext, ...container.securityContext };
}

/** Mirrors `verifyRunAsNonRoot`. An image whose user is not known is assumed to have one that passes. */
export function userError(kernel: Kernel, container: Container): string | null {
  const { runAsNonRoot, runAsUser } = runAsOf(kernel, container);
  if (!runAsNonRoot) return null;
  const { metadata, uid } = kernel.pod;
  const where = `(pod: "${metadata.name}_${metadata.namespace}(${uid})", container: ${container.name})`;
  if (runAsUser === 0) return `container's runAsUser breaks non-root policy ${where}`;
  const isRoot = runAsUser === undefined && kernel.behaviours.imageOf(container).runsAsRoot;
  return isRoot ? `container has runAsNonRoot and image will run as root ${where}` : null;
}
