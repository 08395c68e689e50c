import { KUBERNETES_DOCS, type Rule } from './rule.ts';

const CONTROLLERS = `${KUBERNETES_DOCS}/concepts/workloads/controllers`;
const JOB = `${CONTROLLERS}/job/`;
const CRON_JOB = `${CONTROLLERS}/cron-jobs/`;
const DEPLOYMENT = `${CONTROLLERS}/deployment/`;
const REPLICA_SET = `${CONTROLLERS}/replicaset/`;
const STATEFUL_SET = `${CONTROLLERS}/statefulset/`;
const CLONE_SET = 'https://openkruise.io/docs/user-manuals/cloneset';

/** A trailing comment lists the keys of an entry's `data`. Lengths of time in it are seconds. */
export const WORKLOAD_RULES = {
  'template-played': { title: 'The pod template is played once' },
  'workload-deleted': {
    title: 'Pods go with their owner',
    docs: `${KUBERNETES_DOCS}/concepts/architecture/garbage-collection/#cascading-deletion`,
  },
  'workload-scaled': { title: 'The replica count changes', docs: `${DEPLOYMENT}#scaling-a-deployment` }, // replicas
  'template-changed': { title: 'A changed template is a new revision', docs: `${DEPLOYMENT}#updating-a-deployment` }, // revision
  'pod-available': { title: 'Available means Ready for minReadySeconds', docs: `${DEPLOYMENT}#min-ready-seconds` },
  'pod-released': {
    title: 'A controller owns the pods that it selects',
    docs: `${REPLICA_SET}#isolating-pods-from-a-replicaset`,
  },
  'replicas-short': { title: 'Missing replicas are created at once', docs: `${REPLICA_SET}#how-a-replicaset-works` }, // wanted, active
  'replicas-surplus': { title: 'The least useful pod goes first', docs: `${REPLICA_SET}#scaling-a-replicaset` }, // wanted, active
  'replica-set-scaled': { title: 'A Deployment scales its ReplicaSets', docs: `${DEPLOYMENT}#scaling-a-deployment` }, // from, to
  'rollout-surge': { title: 'maxSurge bounds the new pods', docs: `${DEPLOYMENT}#max-surge` }, // from, to
  'rollout-drain': { title: 'maxUnavailable bounds the old pods that go', docs: `${DEPLOYMENT}#max-unavailable` }, // from, to
  'rollout-recreate': { title: 'Recreate stops every old pod first', docs: `${DEPLOYMENT}#recreate-deployment` }, // from, to
  'rollout-proportional': {
    title: 'Scaling during a rollout is proportional',
    docs: `${DEPLOYMENT}#proportional-scaling`,
  }, // from, to
  'rollout-complete': {
    title: 'A rollout ends when every pod is new and available',
    docs: `${DEPLOYMENT}#complete-deployment`,
  }, // revision, took
  'rollout-stalled': { title: 'progressDeadlineSeconds has passed', docs: `${DEPLOYMENT}#failed-deployment` }, // deadline
  'stateful-order': {
    title: 'A StatefulSet keeps its pods in order',
    docs: `${STATEFUL_SET}#deployment-and-scaling-guarantees`,
  }, // ordinal
  'stateful-update': {
    title: 'A StatefulSet updates from the highest ordinal down',
    docs: `${STATEFUL_SET}#rolling-updates`,
  }, // ordinal
  'daemon-pod': { title: 'A DaemonSet runs one pod on each node', docs: `${CONTROLLERS}/daemonset/` }, // node
  'daemon-update': {
    title: 'A DaemonSet updates node by node',
    docs: `${KUBERNETES_DOCS}/tasks/manage-daemon/update-daemon-set/`,
  }, // node
  'clone-scale': { title: 'A CloneSet keeps its replicas', docs: `${CLONE_SET}#scale-features` },
  'clone-update': { title: 'A CloneSet updates within maxUnavailable', docs: `${CLONE_SET}#update-features` }, // inPlace
  'job-pods': { title: 'parallelism and completions decide how many pods run', docs: `${JOB}#parallel-jobs` }, // wanted, active
  'job-pod-succeeded': { title: 'A Succeeded pod is a completion', docs: `${JOB}#parallel-jobs` }, // succeeded
  'job-pod-failed': { title: 'A failed pod counts against backoffLimit', docs: `${JOB}#pod-backoff-failure-policy` }, // action, failed
  'job-back-off': { title: 'Replacement pods back off', docs: `${JOB}#pod-backoff-failure-policy` }, // delay, failures
  'job-suspended': { title: 'A suspended Job runs no pods', docs: `${JOB}#suspending-a-job` }, // suspended
  'job-ending': { title: 'The outcome of the Job is decided', docs: `${JOB}#job-termination-and-cleanup` }, // outcome, reason; restarts when they used up the limit
  'job-finished': { title: 'The Job is finished', docs: `${JOB}#terminal-job-conditions` }, // outcome, reason
  'job-expired': { title: 'ttlSecondsAfterFinished has passed', docs: `${CONTROLLERS}/ttlafterfinished/` },
  'cron-run': { title: 'A CronJob starts a Job on its schedule', docs: `${CRON_JOB}#schedule-syntax` }, // late
  'cron-held': { title: 'A scheduled run does not start', docs: `${CRON_JOB}#concurrency-policy` }, // reason
  'cron-replace': { title: 'Replace deletes the Job that still runs', docs: `${CRON_JOB}#concurrency-policy` },
  'cron-history': { title: 'Only the newest finished Jobs are kept', docs: `${CRON_JOB}#jobs-history-limits` },
} as const satisfies Record<string, Rule>;
