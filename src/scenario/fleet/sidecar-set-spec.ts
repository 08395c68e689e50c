import type { Container, Labels, Volume } from '../model/pod.ts';
import type { LabelSelector } from '../model/selector.ts';
import type { IntOrPercent } from '../model/workloads.ts';

export const CUSTOM_VERSION_LABEL = 'apps.kruise.io/sidecarset-custom-version';

export interface SidecarContainer extends Container {
  podInjectPolicy: 'BeforeAppContainer' | 'AfterAppContainer';
  upgradeStrategy: { upgradeType: 'ColdUpgrade' | 'HotUpgrade'; hotUpgradeEmptyImage?: string };
  shareVolumePolicy?: { type?: 'enabled' | 'disabled' };
  transferEnv?: { sourceContainerName?: string; envName?: string; envNames?: string[] }[];
}

export interface UpdateStrategy {
  type: 'RollingUpdate' | 'NotUpdate';
  paused?: boolean;
  selector?: LabelSelector;
  /** How many pods stay on old revisions: a number, or a percentage such as `80%`. */
  partition: IntOrPercent;
  maxUnavailable: IntOrPercent;
  priorityStrategy?: {
    weightPriority?: { weight: number; matchSelector: LabelSelector }[];
    orderPriority?: { orderedKey: string }[];
  };
  scatterStrategy?: { key: string; value: string }[];
  /** Proposed, never shipped. */
  canary?: { replicas: number };
}

/** What a revision of a SidecarSet holds. */
export interface SidecarTemplate {
  containers: SidecarContainer[];
  initContainers: SidecarContainer[];
  volumes?: Volume[] | undefined;
  patchPodMetadata?: { annotations?: Labels; patchPolicy?: 'Retain' | 'Overwrite' | 'MergePatchJson' }[] | undefined;
}

/** A SidecarSet's spec in either API version, after defaulting. */
export interface SidecarSetSpec extends SidecarTemplate {
  selector: LabelSelector;
  /** v1alpha1 only. */
  namespace?: string;
  namespaceSelector?: LabelSelector;
  /** v1beta1 only; v1alpha1 has a label for it. */
  customVersion?: string;
  updateStrategy: UpdateStrategy;
  injectionStrategy?: {
    paused?: boolean;
    revision?: { customVersion?: string; revisionName?: string; policy: 'Always' | 'Partial' };
  };
}
