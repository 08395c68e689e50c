import type { Action, ActionOf } from '../../scenario/format/actions.ts';
import { writeQuantity } from '../../scenario/quantity.ts';

const PERFORMABLE = [
  'delete',
  'evict',
  'exec',
  'setImage',
  'scale',
  'patch',
  'rollout',
  'resize',
  'setCondition',
  'debug',
] as const;
export type PerformableAction = ActionOf<(typeof PERFORMABLE)[number]>;

/** The others need a node: the API cannot signal a process, kill a sandbox or break a runtime. */
export function isPerformable(action: Action): action is PerformableAction {
  return (PERFORMABLE as readonly string[]).includes(action.do);
}

export interface Subject {
  namespace: string;
  /** As `pod/web-0` or `deployment/web`. */
  reference: string;
  /** The container that the action names, or the first. */
  container: string;
  isInitContainer: boolean;
}

/** The kubectl command for an action, without its namespace. */
export function commandFor(
  action: PerformableAction,
  { namespace, reference, container, isInitContainer }: Subject,
): { args: string[]; input?: string } {
  const name = reference.slice(reference.indexOf('/') + 1);
  const patch = (body: object, ...flags: string[]): { args: string[] } => ({
    args: ['patch', reference, ...flags, `--patch=${JSON.stringify(body)}`],
  });
  switch (action.do) {
    case 'delete': {
      // kubectl turns a grace period of 0 into 1 unless it is forced.
      const grace =
        action.force || action.gracePeriod === 0
          ? ['--force', '--grace-period=0']
          : action.gracePeriod
            ? [`--grace-period=${action.gracePeriod}`]
            : [];
      return { args: ['delete', reference, '--wait=false', ...grace] };
    }
    case 'evict':
      return {
        args: [
          'create',
          `--raw=/api/v1/namespaces/${namespace}/pods/${encodeURIComponent(name)}/eviction`,
          '--filename=-',
        ],
        input: JSON.stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } }),
      };
    case 'exec':
      return { args: ['exec', reference, `--container=${container}`, '--', ...action.command] };
    case 'setImage':
      return { args: ['set', 'image', reference, `${container}=${action.image}`] };
    case 'scale':
      return patch(
        { spec: { [reference.startsWith('job/') ? 'parallelism' : 'replicas']: action.replicas } },
        '--type=merge',
      );
    case 'patch':
      return patch(action.patch, '--type=merge');
    case 'rollout':
      return { args: ['rollout', 'restart', reference] };
    case 'resize': {
      const written = (amounts: object = {}): object =>
        Object.fromEntries(
          Object.entries(amounts).map(([resource, amount]) => [resource, writeQuantity(resource, amount)]),
        );
      const resources = { requests: written(action.requests), limits: written(action.limits) };
      return patch(
        { spec: { [isInitContainer ? 'initContainers' : 'containers']: [{ name: container, resources }] } },
        '--subresource=resize',
      );
    }
    case 'setCondition':
      return patch(
        { status: { conditions: [{ type: action.condition, status: (action.status ?? true) ? 'True' : 'False' }] } },
        '--subresource=status',
      );
    case 'debug':
      return {
        args: [
          'debug',
          reference,
          `--container=${action.name ?? 'debugger'}`,
          `--image=${action.image ?? 'busybox:1.35'}`,
          '--',
          ...(action.command ?? ['sleep', 'infinity']),
        ],
      };
  }
}
