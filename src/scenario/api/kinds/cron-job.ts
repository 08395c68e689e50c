import type { CronJobSpec } from '../../model/workloads.ts';
import { admitJob } from './job.ts';

export function admitCronJob(spec: CronJobSpec): void {
  spec.concurrencyPolicy ||= 'Allow';
  spec.successfulJobsHistoryLimit ??= 3;
  spec.failedJobsHistoryLimit ??= 1;
  admitJob(spec.jobTemplate.spec);
}
