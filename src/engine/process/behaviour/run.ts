import type { HealthCheck } from '../../../scenario/format/behaviour.ts';
import type { Box } from '../kernel/box.ts';
import type { Actor, Phase } from './actor.ts';
import { behaviourOf, type UserBehaviour } from './lookup.ts';
import type { Plan } from './plan.ts';

/** One run of a container, as behaviours see it. */
export class Run {
  readonly name: string;
  readonly startedAt: number;
  /** With this attempt's differences. */
  readonly user: UserBehaviour;
  readonly health: Record<string, HealthCheck>;
  /** What plays the container's program, or the user's words about its script. */
  actor: Actor | undefined;
  isOverlaid = false;
  isSignalled = false;

  constructor(
    readonly box: Box,
    readonly plan: Plan,
  ) {
    const { context, pod } = box.kernel;
    this.name = box.container.name;
    this.startedAt = context.clock.now;
    this.user = plan.user.values.attempts
      ? behaviourOf(context.scenario, pod.workload, box.container, box.run.attempt)
      : plan.user;
    this.health = { ...plan.known?.sure.health, ...this.user.values.health };
  }

  get isAlive(): boolean {
    return this.box.endedBy === null;
  }

  /** Whether its program is there for others. A script without one is, for as long as it runs. */
  get isServing(): boolean {
    if (!this.isAlive || this.box.frozenBy !== null) return false;
    return this.actor ? this.actor.isServing : this.plan.mains.length === 0;
  }

  get hasSucceeded(): boolean {
    return this.box.exit.value?.exitCode === 0;
  }

  get phase(): Phase {
    const { run, container } = this.box;
    // Containers that are signalled together must not see each other go first.
    const isNext = run.stop !== null && !container.lifecycle?.preStop && container.restartPolicy !== 'Always';
    return this.isSignalled || isNext ? 'stop' : (this.actor?.phase ?? 'running');
  }
}
