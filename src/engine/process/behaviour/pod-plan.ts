import { allContainers } from '../../../scenario/model/containers.ts';
import type { PodSpec } from '../../../scenario/model/pod.ts';
import type { Fact } from '../../../trace/process.ts';
import type { Context } from '../../context.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { factsOf } from './facts.ts';
import { findFuse, type Fuse } from './fuse.ts';
import { findMesh, type Mesh } from './mesh.ts';
import { inferNeeds, type PlannedNeed } from './needs/infer.ts';
import { type Plan, planContainer } from './plan.ts';
import { assignPorts } from './ports.ts';

/** All that can be told about the inside of a pod from its spec. */
export interface PodPlan {
  plans: Plan[];
  mesh: Mesh | undefined;
  fuse: Fuse;
  needs: PlannedNeed[];
  /** By container. */
  facts: Map<string, Fact[]>;
}

const cache = new WeakMap<Context, WeakMap<PodSpec, PodPlan>>();

function plan(kernel: Kernel): PodPlan {
  const plans = allContainers(kernel.pod.spec).map((container) => planContainer(kernel, container));
  assignPorts(kernel, plans);
  const layout = { plans, mesh: findMesh(plans), fuse: findFuse(kernel, plans) };
  const facts = new Map(plans.map((one) => [one.container.name, factsOf(kernel, one)]));
  return { ...layout, needs: inferNeeds(kernel, layout), facts };
}

/** Worked out once for all the pods that share a spec. */
export function planPod(kernel: Kernel): PodPlan {
  const { context, pod } = kernel;
  const bySpec = cache.get(context) ?? new WeakMap<PodSpec, PodPlan>();
  cache.set(context, bySpec);
  const known = bySpec.get(pod.spec) ?? plan(kernel);
  bySpec.set(pod.spec, known);
  return known;
}
