import type { EntryId } from '../../../trace/entry.ts';
import type { Plan } from './plan.ts';
import { ownerOf } from './ports.ts';
import type { Redirect } from './profiles/known.ts';

/** A service mesh in a pod: an init container that redirects traffic, and the proxy that it is sent to. */
export interface Mesh {
  redirect: Redirect;
  init: Plan;
  proxy: Plan;
}

/** The mesh whose rules are in force, and the entry that tells of them. */
export type ActiveMesh = Mesh & { entry: EntryId };

export function findMesh(plans: readonly Plan[]): Mesh | undefined {
  const init = plans.find(({ known }) => known?.redirect);
  const redirect = init?.known?.redirect;
  const proxy = redirect && ownerOf(plans, redirect.outbound);
  return init && redirect && proxy && { redirect, init, proxy };
}

/** Whether a container's calls to the outside go through the proxy. `port` is undefined when it is not known. */
export function isRedirected({ redirect, proxy }: Mesh, { container }: Plan, port?: number): boolean {
  if (container.name === proxy.container.name || container.securityContext?.runAsUser === redirect.uid) return false;
  return !redirect.skipped.split(',').some((range) => {
    const [low = NaN, high = low] = range.split('-').map(Number);
    return port === undefined ? low === 1 && high === 65_535 : low <= port && port <= high;
  });
}
