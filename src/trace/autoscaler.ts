/** What one VerticalPodAutoscaler saw and did. */
export interface TraceAutoscaler {
  name: string;
  workload: string;
}
