import { type Field, show } from '../api/field.ts';
import { allContainers } from '../model/containers.ts';
import { isWorkload, type Manifest, type PlannedAction, referenceTo } from '../model/scenario.ts';
import { valueAt } from '../plain.ts';
import { closest, didYouMean } from '../suggest.ts';
import type { Action, ActionOf } from './actions.ts';
import type { Settings } from './settings.ts';

const SHORT_KINDS = {
  po: 'pod',
  no: 'node',
  deploy: 'deployment',
  rs: 'replicaset',
  rc: 'replicationcontroller',
  sts: 'statefulset',
  ds: 'daemonset',
  cj: 'cronjob',
  svc: 'service',
  vpa: 'verticalpodautoscaler',
};
/** Objects that a controller names only when it makes them, and the kinds that make them. */
const GENERATED_BY = { pod: /^(?!Pod$)/, job: /^CronJob$/, replicaset: /^Deployment$/ };

/** A reference as `referenceTo` writes it, from any that kubectl takes: `deploy/web`, `Pods/demo`, or a name alone. */
// on demand: settings
export function resolveReference(written: string, manifests: readonly Manifest[]): string {
  const [kind = '', name] = written.split('/');
  if (name === undefined) {
    const named = manifests.filter((manifest) => isWorkload(manifest) && manifest.metadata.name === written);
    return named[0] && named.length === 1 ? referenceTo(named[0]) : written;
  }
  if (manifests.some((manifest) => referenceTo(manifest) === written)) return written;
  const plain = kind.toLowerCase().replace(/\..*/, '');
  return `${(valueAt(SHORT_KINDS, [plain]) as string | undefined) ?? plain.replace(/s$/, '')}/${name}`;
}

/** Holds the names in the Scenario document against the manifests. */
export class References {
  readonly #settings: Settings;
  readonly #manifests: readonly Manifest[];
  #mayGainContainers: boolean | undefined;
  /** Undefined when nodes appear as needed. */
  readonly #nodeNames: string[] | undefined;

  constructor(settings: Settings, manifests: readonly Manifest[], nodeNames: string[] | undefined) {
    this.#nodeNames = nodeNames;
    this.#settings = settings;
    this.#manifests = manifests;
  }

  /** Whether containers may appear that no manifest lists. Only the run can tell their names. */
  get #open(): boolean {
    const { inject = [], actions = [] } = this.#settings;
    return (this.#mayGainContainers ??=
      inject.length > 0 ||
      actions.some((action) => action.do === 'debug' || action.do === 'patch') ||
      this.#manifests.some(
        ({ kind, metadata, template }) =>
          kind === 'SidecarSet' || /inject|gcsfuse|istio\.io\/rev/.test(JSON.stringify([metadata, template?.metadata])),
      ));
  }

  /** The actions on what is played, with their targets in full. */
  planActions(played: readonly Manifest[], field: Field): PlannedAction[] {
    return (this.#settings.actions ?? []).flatMap((action, index) => {
      const at = field.at(index);
      const target = action.target === undefined ? undefined : resolveReference(action.target, this.#manifests);
      if (target?.startsWith('node/')) {
        this.#checkNode(action, target.slice('node/'.length), at);
        return [{ ...action, target, path: at.path }];
      }
      const object = target === undefined ? played.find(isWorkload) : this.#findTarget(target, at.at('target'));
      if (object && !played.includes(object)) {
        at.at('target').warn(`This action is skipped, since ${target} is not the workload that is played.`);
        return [];
      }
      this.#checkAction(action, object, at);
      return [{ ...action, ...(target && { target }), path: at.path }];
    });
  }

  checkBehaviours(field: Field): void {
    const workloads = this.#manifests.filter(isWorkload);
    for (const key of Object.keys(this.#settings.containers ?? {})) {
      const owner = key.slice(0, Math.max(0, key.lastIndexOf('/')));
      const owners = owner ? workloads.filter((workload) => referenceTo(workload) === owner) : workloads;
      const advice =
        owners.length > 0
          ? this.#unknownContainer(key.slice(key.lastIndexOf('/') + 1), owners)
          : didYouMean(owner, workloads.map(referenceTo));
      if (advice !== undefined)
        field.at('containers', key).warn(`No container is named ${show(key)}, so this has no effect.${advice}`);
    }
    const images = workloads.flatMap(({ template }) => allContainers(template.spec).map(({ image }) => image));
    for (const action of this.#settings.actions ?? []) if (action.do === 'setImage') images.push(action.image);
    for (const key of Object.keys(this.#settings.images ?? {})) {
      if (this.#open || images.some((image) => image.includes(key) || key.includes(image))) continue;
      field
        .at('images', key)
        .warn(
          `No container has the image ${show(key)}, so this has no effect.${didYouMean(key, [...new Set(images)])}`,
        );
    }
  }

  /** Only the run can tell how many nodes appear as needed, or in an upgrade. */
  #checkNode(action: Action, name: string, field: Field): void {
    if (!isNodeAction(action)) return field.at('target').invalid(`node/${name}`, `${action.do} does not act on a node`);
    const names = this.#nodeNames ?? this.#manifests.flatMap(({ template }) => template?.spec.nodeName ?? []);
    const mayAppear = !this.#nodeNames || this.#settings.actions?.some((other) => other.do === 'upgrade');
    if (names.includes(name) || (mayAppear && /^node-[1-9]\d*$/.test(name))) return;
    const listed = names.length > 3 ? `${names[0]} to ${names.at(-1)}` : names.join(', ') || 'none';
    field
      .at('target')
      .error(
        `Not found: ${show(`node/${name}`)}. The nodes are ${this.#nodeNames ? listed : 'node-1, node-2 and so on'}.`,
      );
  }

  #findTarget(target: string, field: Field): Manifest | undefined {
    const object = this.#manifests.find((manifest) => referenceTo(manifest) === target);
    const makers = valueAt(GENERATED_BY, [target.split('/')[0] ?? '']) as RegExp | undefined;
    const mayAppear = this.#manifests.some(
      (manifest) =>
        isWorkload(manifest) && makers?.test(manifest.kind) && target.includes(`/${manifest.metadata.name}-`),
    );
    if (!object && !mayAppear) {
      field.error(
        `Not found: ${show(target)}.${didYouMean(target, this.#manifests.filter(isWorkload).map(referenceTo))}`,
      );
    }
    return object;
  }

  #checkAction(action: Action, target: Manifest | undefined, field: Field): void {
    if ('container' in action && action.container !== undefined) {
      const owners = target?.template && action.target !== undefined ? [target] : this.#manifests;
      const advice = this.#unknownContainer(action.container, owners);
      if (advice !== undefined)
        field.at('container')[this.#open ? 'warn' : 'error'](`Not found: ${show(action.container)}.${advice}`);
    }
    if (action.do === 'scale' && target && ['Pod', 'CronJob', 'DaemonSet'].includes(target.kind)) {
      field.at('do').invalid(action.do, `a ${target.kind} has no replicas`);
    }
  }

  /** Advice for a name that no container has; undefined when one has it, or may come to. */
  #unknownContainer(name: string, owners: readonly Manifest[]): string | undefined {
    const names = owners
      .filter(isWorkload)
      .flatMap(({ template }) => allContainers(template.spec).map((container) => container.name));
    if (names.includes(name) || (this.#open && !closest(name, names))) return undefined;
    return didYouMean(name, [...new Set(names)]);
  }
}

const NODE_VERBS = [
  'cordon',
  'uncordon',
  'drain',
  'taint',
  'upgrade',
  'reboot',
  'partition',
  'stopKubelet',
  'shutdownNode',
] as const;
export type NodeAction = ActionOf<(typeof NODE_VERBS)[number]>;

/** Whether it acts on a node. A pod or a workload in its `target` stands for the node of that pod. */
export function isNodeAction(action: Action): action is NodeAction {
  return (NODE_VERBS as readonly string[]).includes(action.do);
}
