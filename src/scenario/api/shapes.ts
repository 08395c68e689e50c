import { fleetShapes } from '../fleet/shapes.ts';

/**
 * The fields of the API's types, in a notation that keeps the bundle small. Each word is `name:type`, and a name alone is
 * a string. Types: `i` int32, `l` int64, `b` boolean, `q` quantity, `p` int or string, `*` anything, `[T]` a list,
 * `{T}` a map, or another entry of this table. A `!` after a name says that the model never finds the field absent: it
 * gets its type's zero value, as in Go.
 */
const HANDLERS = 'exec:ExecAction httpGet:HTTPGetAction tcpSocket:TCPSocketAction';
const SECURITY = `runAsUser:l runAsGroup:l runAsNonRoot:b seLinuxOptions:* seccompProfile:* appArmorProfile:* windowsOptions:*`;
const WHEN = 'DuringSchedulingIgnoredDuringExecution';
const FILES = 'items:[KeyToPath] optional:b';
const REPLICATED = 'template!:PodTemplateSpec minReadySeconds!:i';
const UNINSPECTED_VOLUMES =
  `hostPath nfs iscsi ephemeral image awsElasticBlockStore azureDisk azureFile cephfs cinder fc
  flexVolume flocker gcePersistentDisk gitRepo glusterfs photonPersistentDisk portworxVolume quobyte rbd scaleIO storageos
  vsphereVolume`.replace(/\w+/g, '$&:*');

const SHAPES: Record<string, string> = {
  ObjectMeta: `name generateName namespace labels!:{s} annotations!:{s} uid resourceVersion generation:l selfLink
    creationTimestamp deletionTimestamp deletionGracePeriodSeconds:l ownerReferences:* finalizers:[s] managedFields:*`,
  LabelSelector: 'matchLabels:{s} matchExpressions:[LabelSelectorRequirement]',
  LabelSelectorRequirement: 'key! operator! values:[s]',

  PodTemplateSpec: 'metadata!:ObjectMeta spec!:PodSpec',
  PodSpec: `containers!:[Container] initContainers:[Container] ephemeralContainers:[Container] sidecarContainers:[Container]
    volumes:[Volume] restartPolicy terminationGracePeriodSeconds:l activeDeadlineSeconds:l readinessGates:[PodReadinessGate]
    schedulingGates:[Named] resources:ResourceRequirements overhead:{q} shareProcessNamespace:b hostNetwork:b hostPID:b
    hostIPC:b hostUsers:b hostname hostnameOverride subdomain setHostnameAsFQDN:b hostAliases:[HostAlias] dnsPolicy dnsConfig:*
    serviceAccountName serviceAccount automountServiceAccountToken:b imagePullSecrets:[Named] enableServiceLinks:b
    securityContext:PodSecurityContext os:Named nodeName nodeSelector:{s} affinity:Affinity tolerations:[Toleration] schedulerName priority:i
    priorityClassName preemptionPolicy runtimeClassName topologySpreadConstraints:[TopologySpreadConstraint] resourceClaims:* workloadRef:*
    schedulingGroup:*`,
  PodSecurityContext: `${SECURITY} fsGroup:l fsGroupChangePolicy supplementalGroups:[l] supplementalGroupsPolicy sysctls:*
    seLinuxChangePolicy`,
  PodReadinessGate: 'conditionType!',
  HostAlias: 'ip! hostnames!:[s]',
  Named: 'name!',

  Affinity: 'nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAffinity',
  NodeAffinity: `required${WHEN}:NodeSelector preferred${WHEN}:[PreferredSchedulingTerm]`,
  NodeSelector: 'nodeSelectorTerms!:[NodeSelectorTerm]',
  NodeSelectorTerm: 'matchExpressions:[LabelSelectorRequirement] matchFields:[LabelSelectorRequirement]',
  PreferredSchedulingTerm: 'weight!:i preference!:NodeSelectorTerm',
  PodAffinity: `required${WHEN}:[PodAffinityTerm] preferred${WHEN}:[WeightedPodAffinityTerm]`,
  WeightedPodAffinityTerm: 'weight!:i podAffinityTerm!:PodAffinityTerm',
  PodAffinityTerm: `topologyKey! labelSelector:LabelSelector namespaces:[s] namespaceSelector:LabelSelector
    matchLabelKeys:[s] mismatchLabelKeys:[s]`,
  Toleration: 'key operator value effect tolerationSeconds:l',
  TopologySpreadConstraint: `maxSkew!:i topologyKey! whenUnsatisfiable! labelSelector:LabelSelector minDomains:i
    nodeAffinityPolicy nodeTaintsPolicy matchLabelKeys:[s]`,
  NodeSpec: 'taints:[Taint] unschedulable:b podCIDR podCIDRs:[s] providerID externalID configSource:*',
  NodeStatus: `allocatable:{q} capacity:{q} phase conditions:* addresses:* daemonEndpoints:* nodeInfo:* images:*
    volumesInUse:* volumesAttached:* config:* runtimeHandlers:* features:* declaredFeatures:*`,
  Taint: 'key! value effect! timeAdded',

  Container: `name! image! imagePullPolicy command:[s] args:[s] workingDir env:[EnvVar] envFrom:[EnvFromSource]
    ports:[ContainerPort] resources:ResourceRequirements resizePolicy:[ContainerResizePolicy] restartPolicy
    restartPolicyRules:[ContainerRestartRule] volumeMounts:[VolumeMount] volumeDevices:* startupProbe:Probe
    readinessProbe:Probe livenessProbe:Probe lifecycle:Lifecycle securityContext:SecurityContext terminationMessagePath
    terminationMessagePolicy stdin:b stdinOnce:b tty:b targetContainerName sidecar:b daemon:b wants:[s] requires:[s]
    requisite:[s] before:[s] after:[s] stopWhenUnneeded:b`,
  ContainerPort: 'name containerPort!:i protocol hostPort:i hostIP',
  ContainerResizePolicy: 'resourceName! restartPolicy!',
  ContainerRestartRule: 'action! exitCodes:ContainerRestartRuleOnExitCodes',
  ContainerRestartRuleOnExitCodes: 'operator! values!:[i]',
  ResourceRequirements: 'requests:{q} limits:{q} claims:*',
  SecurityContext: `${SECURITY} capabilities:* privileged:b readOnlyRootFilesystem:b allowPrivilegeEscalation:b procMount`,
  VolumeMount: 'name! mountPath! subPath subPathExpr readOnly:b recursiveReadOnly mountPropagation',
  EnvVar: 'name! value valueFrom:EnvVarSource',
  EnvVarSource: `fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector configMapKeyRef:KeySelector
    secretKeyRef:KeySelector fileKeyRef:*`,
  EnvFromSource: 'prefix configMapRef:EnvSource secretRef:EnvSource',
  EnvSource: 'name! optional:b',
  KeySelector: 'name! key! optional:b',
  ObjectFieldSelector: 'apiVersion fieldPath!',
  ResourceFieldSelector: 'containerName resource! divisor:q',

  Probe: `${HANDLERS} grpc:GRPCAction initialDelaySeconds!:i periodSeconds:i timeoutSeconds:i successThreshold:i
    failureThreshold:i terminationGracePeriodSeconds:l`,
  Lifecycle: 'postStart:LifecycleHandler preStop:LifecycleHandler stopSignal type',
  LifecycleHandler: `${HANDLERS} sleep:SleepAction`,
  ExecAction: 'command!:[s]',
  HTTPGetAction: 'path port!:p host scheme httpHeaders:[HTTPHeader]',
  HTTPHeader: 'name! value!',
  TCPSocketAction: 'port!:p host',
  GRPCAction: 'port!:i service',
  SleepAction: 'seconds!:l',

  Volume: `name! emptyDir:EmptyDirVolumeSource configMap:ConfigMapVolumeSource secret:SecretVolumeSource
    persistentVolumeClaim:PersistentVolumeClaimVolumeSource csi:CSIVolumeSource downwardAPI:DownwardAPIVolumeSource
    projected:ProjectedVolumeSource ${UNINSPECTED_VOLUMES}`,
  EmptyDirVolumeSource: 'medium sizeLimit:q',
  ConfigMapVolumeSource: `name! defaultMode:i ${FILES}`,
  SecretVolumeSource: `secretName! defaultMode:i ${FILES}`,
  KeyToPath: 'key! path! mode:i',
  PersistentVolumeClaimVolumeSource: 'claimName! readOnly:b',
  CSIVolumeSource: 'driver! readOnly:b fsType volumeAttributes:{s} nodePublishSecretRef:Named',
  DownwardAPIVolumeSource: 'items:[DownwardAPIVolumeFile] defaultMode:i',
  DownwardAPIVolumeFile: 'path! fieldRef:ObjectFieldSelector resourceFieldRef:ResourceFieldSelector mode:i',
  ProjectedVolumeSource: 'sources:[VolumeProjection] defaultMode:i',
  VolumeProjection: `configMap:Projection secret:Projection downwardAPI:DownwardAPIVolumeSource serviceAccountToken:*
    clusterTrustBundle:* podCertificate:*`,
  Projection: `name! ${FILES}`,

  JobSpec: `template!:PodTemplateSpec parallelism:i completions:i completionMode backoffLimit:i backoffLimitPerIndex:i
    maxFailedIndexes:i activeDeadlineSeconds:l ttlSecondsAfterFinished:i suspend!:b podFailurePolicy:PodFailurePolicy
    podReplacementPolicy successPolicy:SuccessPolicy selector:LabelSelector manualSelector:b managedBy`,
  PodFailurePolicy: 'rules!:[PodFailurePolicyRule]',
  PodFailurePolicyRule: 'action! onExitCodes:OnExitCodesRequirement onPodConditions:[OnPodConditionsPattern]',
  OnExitCodesRequirement: 'containerName operator! values!:[i]',
  OnPodConditionsPattern: 'type! status',
  SuccessPolicy: 'rules!:[SuccessPolicyRule]',
  SuccessPolicyRule: 'succeededIndexes succeededCount:i',
  CronJobSpec: `schedule! timeZone concurrencyPolicy startingDeadlineSeconds:l suspend!:b successfulJobsHistoryLimit:i
    failedJobsHistoryLimit:i jobTemplate!:JobTemplateSpec`,
  JobTemplateSpec: 'metadata:ObjectMeta spec!:JobSpec',

  ReplicaSetSpec: `${REPLICATED} replicas:i selector:LabelSelector`,
  ReplicationControllerSpec: `${REPLICATED} replicas:i selector!:{s}`,
  DeploymentSpec: `${REPLICATED} replicas:i selector:LabelSelector strategy!:UpdateStrategy progressDeadlineSeconds:i
    revisionHistoryLimit:i paused:b`,
  DaemonSetSpec: `${REPLICATED} selector:LabelSelector updateStrategy!:UpdateStrategy revisionHistoryLimit:i`,
  UpdateStrategy: 'type rollingUpdate:RollingUpdate',
  RollingUpdate: 'maxSurge:p maxUnavailable:p',
  StatefulSetSpec: `${REPLICATED} replicas:i selector:LabelSelector serviceName podManagementPolicy revisionHistoryLimit:i
    updateStrategy!:StatefulSetUpdateStrategy ordinals:StatefulSetOrdinals volumeClaimTemplates:[PersistentVolumeClaim]
    persistentVolumeClaimRetentionPolicy:*`,
  StatefulSetUpdateStrategy: 'type rollingUpdate:RollingUpdateStatefulSetStrategy',
  RollingUpdateStatefulSetStrategy: 'partition!:i maxUnavailable:p',
  StatefulSetOrdinals: 'start:i',
  PersistentVolumeClaim: 'apiVersion kind metadata:ObjectMeta spec:* status:*',

  ServiceSpec: `type selector:{s} ports!:[ServicePort] clusterIP clusterIPs:[s] externalName publishNotReadyAddresses:b
    externalIPs:* sessionAffinity sessionAffinityConfig:* loadBalancerIP loadBalancerSourceRanges:* loadBalancerClass
    externalTrafficPolicy internalTrafficPolicy healthCheckNodePort:i ipFamilies:* ipFamilyPolicy trafficDistribution
    allocateLoadBalancerNodePorts:b`,
  ServicePort: 'name port!:i targetPort:p protocol appProtocol nodePort:i',
  PodDisruptionBudgetSpec: 'selector:LabelSelector minAvailable:p maxUnavailable:p unhealthyPodEvictionPolicy',
};

Object.assign(SHAPES, fleetShapes(SHAPES.Container));

export interface Shape {
  /** The type of each field. */
  fields: ReadonlyMap<string, string>;
  /** The fields that have a zero value when they are left out. */
  alwaysSet: readonly string[];
}

const parsed = new Map<string, Shape>();

/** The fields of a type. In place of a name from the table it takes a list of fields in the same notation. */
export function shapeOf(type: string): Shape | undefined {
  if (!parsed.has(type)) {
    const notation = SHAPES[type] ?? (type.includes(':') ? type : undefined);
    if (notation === undefined) return undefined;
    const found = [...notation.matchAll(/(\w+)(!?)(?::(\S+))?/g)];
    parsed.set(type, {
      fields: new Map(found.map(([, name = '', , fieldType = 's']) => [name, fieldType])),
      alwaysSet: found.flatMap(([, name = '', mark]) => (mark ? name : [])),
    });
  }
  return parsed.get(type);
}
