import type { PodTemplate } from '../../../scenario/model/pod.ts';
import { matchesSelector } from '../../../scenario/model/selector.ts';
import type { ReplicaSetSpec, ReplicationControllerSpec } from '../../../scenario/model/workloads.ts';
import { counted } from '../../../trace/wording.ts';
import type { Pod } from '../../api/pod.ts';
import type { Controller } from './controller.ts';
import type { PodGroup } from './pod-group.ts';
import { Replicated } from './replicated.ts';
import type { Revision } from './revisions.ts';

/** Creates or deletes pods until `group.replicas` are active. Mirrors `manageReplicas` in replicaset/replica_set.go. */
export function manageReplicas(
  controller: Controller,
  group: PodGroup,
  revision: Revision,
  template: PodTemplate,
): void {
  const wanted = group.replicas ?? 0;
  const active = group.active.size;
  if (active === wanted) return;
  const gone = group.revisions.size > active ? ' Terminating and finished pods do not count.' : '';
  const state = `${group.kind} ${group.name} wants ${counted(wanted, 'pod')} and has ${active}`;
  const [path, data] = [controller.path('replicas'), { wanted, active }];
  const { cause: change } = group;
  if (active < wanted) {
    const text = `${state}, so it creates ${wanted - active}.${gone}`;
    const cause = controller.record({ rule: 'replicas-short', text, cause: change, path, data });
    const request = { revision, template, name: `${group.name}-`, cause };
    for (let count = active; count < wanted; count++) group.create(request);
    return;
  }
  for (const { pod, why } of group.scaleDownOrder.take(active - wanted)) {
    const text = `${state}, so it deletes ${pod.name}.${why}`;
    controller.api.pods.delete(
      pod,
      controller.record({ rule: 'replicas-surplus', text, pod: pod.index, cause: change, path, data }),
    );
  }
}

abstract class ReplicaKeeper<Spec extends { replicas: number }> extends Replicated<Spec> {
  protected readonly updatePlan = 'only pods that are created from now on use it';
  private readonly group = this.addGroup();

  protected get desired(): number {
    return this.spec.replicas;
  }

  protected reconcile(): void {
    this.group.replicas = this.desired;
    this.group.cause = this.cause;
    manageReplicas(this, this.group, this.revision, this.revision.manifest.template);
  }
}

export class ReplicaSet extends ReplicaKeeper<ReplicaSetSpec> {
  override selects(pod: Pod): boolean {
    return matchesSelector(this.spec.selector, pod.metadata.labels);
  }
}

export class ReplicationController extends ReplicaKeeper<ReplicationControllerSpec> {
  override selects(pod: Pod): boolean {
    return matchesSelector({ matchLabels: this.spec.selector }, pod.metadata.labels);
  }
}
