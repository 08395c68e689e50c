import type { Behaviour } from '../../../scenario/format/behaviour.ts';
import type { Basis } from '../../../trace/process.ts';
import type { Plan } from './plan.ts';
import type { Known } from './profiles/known.ts';

type Settled =
  | 'startup'
  | 'ports'
  | 'bind'
  | 'runsFor'
  | 'exitCode'
  | 'shutdown'
  | 'shutdownExitCode'
  | 'servesAfterSignal'
  | 'drains'
  | 'handles';
export type Values = Behaviour & { [Key in Settled]-?: NonNullable<Behaviour[Key]> };

/** What a program does, with the basis of each value. */
export interface Conduct {
  values: Values;
  basisOf(key: keyof Behaviour): Basis;
}

const TASK_MS = 5000;

/** What a program is assumed to do when nothing is known about it. */
const ASSUMED: Values = {
  startup: 2000,
  ports: [],
  bind: '0.0.0.0',
  runsFor: 'forever',
  exitCode: 0,
  shutdown: 1000,
  shutdownExitCode: 0,
  servesAfterSignal: 0,
  drains: true,
  handles: ['SIGTERM', 'SIGINT'],
};

/** The user's words over what is known of the program, over what the manifest suggests, over the assumptions. */
export function conductOf(
  { role, ports }: Pick<Plan, 'role' | 'ports'>,
  known: Known | undefined,
  user: Behaviour,
): Conduct {
  const sure = known?.sure ?? {};
  const isTask = role.isTask || user.exitCode !== undefined;
  // A task that is slow to start still has its work to do.
  const runsFor = isTask ? Math.max(TASK_MS, (user.startup ?? 0) + TASK_MS - ASSUMED.startup) : 'forever';
  const values = { ...ASSUMED, runsFor, ...known?.typical, ports, ...sure, ...user } as Values;
  if (user.exitCode !== undefined && user.runsFor === undefined && values.runsFor === 'forever')
    values.runsFor = runsFor;
  if (user.shutdown === undefined) values.shutdown = Math.max(values.shutdown, user.servesAfterSignal ?? 0);
  values.health = { ...sure.health, ...user.health };
  return {
    values,
    basisOf(key) {
      if (user[key] !== undefined) return 'user';
      return sure[key] === undefined ? 'assumed' : 'image';
    },
  };
}

/** The user's words about a script that has no program of its own to apply them to. */
export function overlayOf({ servesUnseen, ports }: Plan, user: Behaviour): Conduct {
  const stops = [user.shutdown, user.shutdownExitCode, user.servesAfterSignal, user.drains].some(
    (value) => value !== undefined,
  );
  const shutdown = Math.max(ASSUMED.shutdown, user.servesAfterSignal ?? 0);
  const values = {
    ...ASSUMED,
    ...(servesUnseen ? { ports } : { startup: 0 }),
    shutdown,
    handles: stops ? ASSUMED.handles : [],
    ...user,
  } as Values;
  return { values, basisOf: (key) => (user[key] === undefined ? 'assumed' : 'user') };
}
