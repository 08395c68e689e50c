/** The types of the VerticalPodAutoscaler and the SidecarSet, in the notation of api/shapes.ts. */
export function fleetShapes(container: string | undefined): Record<string, string> {
  return {
    AutoscalerSpec:
      'targetRef:TargetRef updatePolicy!:PodUpdatePolicy resourcePolicy:ResourcePolicy recommenders:[Named] startupBoost:*',
    TargetRef: 'apiVersion kind! name!',
    PodUpdatePolicy: 'updateMode minReplicas:i evictionRequirements:[EvictionRequirement] evictAfterOOMSeconds:*',
    EvictionRequirement: 'resources!:[s] changeRequirement!',
    ResourcePolicy: 'containerPolicies:[ContainerPolicy]',
    ContainerPolicy: `containerName! mode minAllowed:{q} maxAllowed:{q} controlledResources:[s] controlledValues
      oomBumpUpRatio:* oomMinBumpUp:* startupBoost:*`,

    SidecarSetSpec: `selector:LabelSelector namespace namespaceSelector:LabelSelector containers!:[SidecarContainer]
      initContainers!:[SidecarContainer] volumes:[Volume] imagePullSecrets:[Named] revisionHistoryLimit:i customVersion
      patchPodMetadata:[PodMetadataPatch] updateStrategy!:SidecarUpdateStrategy injectionStrategy:InjectionStrategy`,
    SidecarContainer: `${container} podInjectPolicy upgradeStrategy!:UpgradeStrategy shareVolumePolicy:SharePolicy
      shareVolumeDevicePolicy:SharePolicy transferEnv:[TransferEnv] resourcesPolicy:*`,
    UpgradeStrategy: 'upgradeType hotUpgradeEmptyImage',
    SharePolicy: 'type',
    TransferEnv: 'sourceContainerName sourceContainerNameFrom:* envName envNames:[s]',
    PodMetadataPatch: 'annotations:{s} patchPolicy',
    SidecarUpdateStrategy: `type paused:b selector:LabelSelector partition:p maxUnavailable:p
      priorityStrategy:PriorityStrategy scatterStrategy:[ScatterTerm] canary:Canary`,
    PriorityStrategy: 'weightPriority:[WeightTerm] orderPriority:[OrderTerm]',
    WeightTerm: 'weight!:i matchSelector!:LabelSelector',
    OrderTerm: 'orderedKey!',
    ScatterTerm: 'key! value!',
    Canary: 'replicas!:i',
    InjectionStrategy: 'paused:b revision:PinnedRevision',
    PinnedRevision: 'customVersion revisionName policy',
  };
}
