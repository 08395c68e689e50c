import type { Labels } from './pod.ts';

export interface ServicePort {
  name?: string;
  port: number;
  /** A number, or the name of a container's port. */
  targetPort: number | string;
  protocol: string;
}

export interface ServiceSpec {
  type: 'ClusterIP' | 'NodePort' | 'LoadBalancer' | 'ExternalName';
  /** A Service without one selects no pods. */
  selector?: Labels;
  ports: ServicePort[];
  clusterIP?: string;
  externalName?: string;
  publishNotReadyAddresses?: boolean;
}
