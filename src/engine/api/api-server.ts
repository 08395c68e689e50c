import type { ActionOf, Verb } from '../../scenario/format/actions.ts';
import type { PodSpec } from '../../scenario/model/pod.ts';
import type { EntryId } from '../../trace/entry.ts';
import type { Context } from '../context.ts';
import { ClaimStore } from './claims.ts';
import { Evictions } from './eviction.ts'; // on demand: nodes
import { EndpointsStore } from './endpoints.ts';
import { NodeStore } from './nodes.ts';
import { ObjectStore } from './objects.ts';
import { PodStore } from './pod-store.ts';
import { resizeRefusal } from './updates.ts'; // on demand: updates
import type { Pod, PodDraft } from './pod.ts';

/** A controller, webhook or other client of the API server, for one run. */
export interface Plugin {
  /** Called once every plug-in exists. Controllers make their first pods from here on. */
  start?(): void;
  /** A mutating webhook. They run in the order in which the cluster was given them. */
  admit?(draft: PodDraft): void;
  /** Actions that this plug-in performs. */
  actions?: { [Name in Verb]?: (action: ActionOf<Name>, cause: EntryId) => void };
  /** Called when the run is over, to complete the trace. */
  finish?(): void;
}

/** The stored objects and their watches: the only place where kubelets and controllers meet. */
export class ApiServer {
  readonly objects: ObjectStore;
  readonly nodes: NodeStore;
  readonly pods: PodStore;
  readonly claims: ClaimStore;
  readonly endpoints: EndpointsStore;
  private evictionApi: Evictions | undefined = undefined;

  constructor(
    readonly context: Context,
    plugins: readonly Plugin[],
  ) {
    this.objects = new ObjectStore(context);
    this.nodes = new NodeStore(context);
    this.pods = new PodStore(context, this.objects, this.nodes, plugins);
    this.claims = new ClaimStore(context.scenario.manifests);
    this.endpoints = new EndpointsStore(this.objects.all);
  }

  get evictions(): Evictions {
    return (this.evictionApi ??= new Evictions(this.objects, this.pods));
  }

  /** The `resize` subresource. Returns the refusal, or null. */
  // on demand: actions
  resize(pod: Pod, spec: PodSpec, cause: EntryId): string | null {
    const { features } = this.context.scenario;
    const refusal = resizeRefusal(pod.spec, spec, features);
    if (refusal) return refusal;
    const [short] =
      pod.node && features.has('infeasibleResizeRefused') ? this.nodes.get(pod.node).shortages(spec, null) : [];
    if (short) return `Forbidden: node didn't have enough allocatable resources: ${short}`;
    this.pods.update(pod, { spec }, cause);
    return null;
  }
}
