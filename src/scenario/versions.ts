/** The designs that a scenario can switch on, though they were never part of Kubernetes. */
export const PROPOSALS = ['sidecar-flag', 'dependency-graph', 'stable-canary'] as const;
export type Proposal = (typeof PROPOSALS)[number];

/** Every difference between Kubernetes versions that Podscope models. Numbers are minor versions. */

export const VERSIONS = ['1.28', '1.29', '1.30', '1.31', '1.32', '1.33', '1.34', '1.35', '1.36', '1.37'] as const;
export type Version = (typeof VERSIONS)[number];
export const NEWEST_VERSION: Version = '1.37';
/** The others rest on upstream's source alone. */
export const RECORDED_VERSIONS: readonly Version[] = ['1.29', '1.30', '1.31', '1.32', '1.33', '1.34'];

export interface GateHistory {
  /** The first version that knows the gate. */
  since: number;
  /** The first version that has it on by default. */
  on?: number;
  /** The first version that cannot turn it off. */
  locked?: number;
  /** Set for a gate of another component that upstream has proposed and not shipped. */
  proposed?: true;
}

/** From `pkg/features/kube_features.go`. */
export const GATES = {
  SidecarContainers: { since: 28, on: 29, locked: 33 },
  PodLifecycleSleepAction: { since: 29, on: 30, locked: 34 },
  PodLifecycleSleepActionAllowZero: { since: 32, on: 33, locked: 34 },
  ContainerStopSignals: { since: 33 },
  ContainerRestartRules: { since: 34, on: 35 },
  RestartAllContainersOnContainerExits: { since: 35, on: 36 },
  KubeletCrashLoopBackOffMax: { since: 32, on: 35 },
  ReduceDefaultCrashLoopBackOffDecay: { since: 33 },
  InPlacePodVerticalScaling: { since: 27, on: 33, locked: 35 },
  InPlacePodVerticalScalingInitContainers: { since: 36, on: 36, locked: 37 },
  PodLevelResources: { since: 32, on: 34 },
  InPlacePodLevelResourcesVerticalScaling: { since: 35, on: 36 },
  PodReadyToStartContainersCondition: { since: 28, on: 29, locked: 37 },
  PodDisruptionConditions: { since: 25, on: 26, locked: 31 },
  PodLevelResourcesFixDefaulting: { since: 37, on: 37 },
  PLEGOnDemandRelist: { since: 36, on: 36, locked: 37 },
  JobBackoffLimitPerIndex: { since: 28, on: 29, locked: 33 },
  JobPodReplacementPolicy: { since: 28, on: 29, locked: 34 },
  JobSuccessPolicy: { since: 30, on: 31, locked: 33 },
  MaxUnavailableStatefulSet: { since: 24, on: 37 },
  ChangeContainerStatusOnKubeletRestart: { since: 35 },
  // The Vertical Pod Autoscaler's.
  InPlace: { since: 28 },
  NativeSidecar: { since: 28, proposed: true },
} as const satisfies Record<string, GateHistory>;
export type Gate = keyof typeof GATES;

/** Changes that came with no gate, and the first version whose latest patch release has each. */
export const CHANGES = {
  sidecarsStopInOrder: 29,
  scheduleMayNotNameZone: 29,
  droppedSleepTakesItsHook: 30,
  forceDeleteShortensGrace: 31,
  terminalPhaseEndsTerminating: 31,
  jobWaitsForTerminatingPods: 31,
  jobCompletionHasReason: 31,
  jobBackOffAwaitsSidecars: 32,
  jobStartTimeGuarded: 32,
  jobResumePassesGuard: 34,
  stoppedSidecarPassesTurn: 31,
  softEvictionGraceIsCapped: 32,
  sidecarImageChangeRestarts: 32,
  manualProbeRestartsPeriod: 32,
  pendingWhileInitRunsAgain: 32,
  createdEventHasColon: 32,
  longerNodeMonitorGrace: 32,
  sidecarsResize: 33,
  schedulerDeallocatesClaims: 34,
  schedulerHidesTaints: 34,
  kubeletRestartKeepsReadiness: 35,
  sidecarProbesSurviveNever: 33,
  memoryLimitMayShrink: 34,
  failedContainerOutranksCompleted: 35,
  retryWhenBackOffEnds: 35,
  eventsOmitContainerName: 35,
  initializedStaysTrue: 36,
  infeasibleResizeRefused: 36,
  resizeRefusalNamesPod: 36,
  exitedAppMeansInitialized: 37,
  parallelUpdateStartsWithUnavailable: 37,
} as const;
export type Change = keyof typeof CHANGES;

export interface Features {
  version: Version;
  minor: number;
  /** Whether a gate is on, or a change is in this version. */
  has(feature: Gate | Change): boolean;
}

export function featuresOf(version: Version, overrides: Readonly<Record<string, boolean>> = {}): Features {
  const minor = Number(version.slice(2));
  const isPresent = (feature: string): boolean => {
    const gate = (GATES as Record<string, GateHistory | undefined>)[feature];
    if (!gate) return minor >= ((CHANGES as Record<string, number | undefined>)[feature] ?? Infinity);
    const { since, on = Infinity, locked = Infinity } = gate;
    return minor >= locked || (minor >= since && (overrides[feature] ?? minor >= on));
  };
  const answers = new Map<string, boolean>();
  const has = (feature: string): boolean => {
    let answer = answers.get(feature);
    if (answer === undefined) answers.set(feature, (answer = isPresent(feature)));
    return answer;
  };
  return { version, minor, has };
}

/** Whether an add-on's version, such as `v1.7.3`, is before a release. An absent one is the newest. */
export function isOlderThan(version: string | undefined, ...release: number[]): boolean {
  const parts = version?.match(/\d+/g)?.map(Number);
  if (!parts) return false;
  const index = release.findIndex((part, place) => part !== (parts[place] ?? 0));
  return (parts[index] ?? 0) < (release[index] ?? 0);
}
