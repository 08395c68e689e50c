import type { PodSpec } from '../../scenario/model/pod.ts';
import type { Features } from '../../scenario/versions.ts';
import { columnsOf } from '../../trace/columns.ts';
import type { JobOutcome, Take } from '../../trace/recording.ts';
import {
  type ApiEvent,
  type ApiObject,
  type ObservedPod,
  podEventOf,
  podStatusOf,
  runsShownBy,
  type ShownRun,
  type Timeline,
} from './api-objects.ts';

/** One notification of a watch. */
export interface Change {
  type: 'ADDED' | 'MODIFIED' | 'DELETED';
  object: ApiObject;
}

/** A run that has just come into view, so that its log can be followed. */
export interface NewRun {
  pod: string;
  run: ShownRun;
  /** Whether a later run has replaced it already. */
  isPrevious: boolean;
}

/** Builds a take from the changes of pods, events and Jobs in one namespace. */
export class Observer {
  private readonly pods = new Map<string, ObservedPod>();
  private readonly jobs = new Map<string, JobOutcome>();
  private readonly events: { at: number; event: ApiEvent }[] = [];

  constructor(
    private readonly timeOf: Timeline,
    private readonly features: Features,
  ) {}

  /** `at` is when the change arrived. */
  see(change: Change, at: number): NewRun[] {
    const { object } = change;
    if (object.kind === 'Pod') return this.seePod(change, at);
    if (object.kind === 'Event' && change.type !== 'DELETED') this.events.push({ at, event: object });
    if (object.kind === 'Job') this.seeJob(object, at);
    return [];
  }

  get take(): Take {
    const pods = [...this.pods].map(([uid, pod]) => ({
      ...pod,
      runs: pod.runs.toSorted((a, b) => a.startedAt - b.startedAt),
      events: this.events
        .filter(({ event }) => event.involvedObject?.uid === uid)
        .map(({ at, event }) => podEventOf(event, at)),
    }));
    return { errors: [], pods, jobs: [...this.jobs.values()] };
  }

  private seePod({ type, object }: Change, at: number): NewRun[] {
    const { name, uid = name, deletionTimestamp } = object.metadata;
    const pod = this.pods.get(uid) ?? { name, createdAt: at, removedAt: null, rows: [], runs: [], events: [] };
    this.pods.set(uid, pod);
    if (type === 'DELETED') pod.removedAt = at;

    const status = podStatusOf(object, this.timeOf);
    const row = columnsOf(object.spec as PodSpec, status, deletionTimestamp !== undefined, this.features);
    const last = pod.rows.at(-1);
    if (JSON.stringify({ ...last, at }) !== JSON.stringify({ at, ...row })) pod.rows.push({ at, ...row });

    const shown = runsShownBy(status);
    return shown.flatMap((run) => {
      // The API cuts times to whole seconds: the middle of the second is the best guess, unless that is still to come.
      const centred = (time: number): number => Math.min(time + 0.5, at);
      const finishedAt = run.finishedAt === null ? null : centred(run.finishedAt);
      const known = pod.runs.find(({ container, attempt }) => container === run.container && attempt === run.attempt);
      if (known) {
        if (known.finishedAt === null && finishedAt !== null)
          Object.assign(known, { finishedAt, exitCode: run.exitCode, reason: run.reason });
        return [];
      }
      const added = { ...run, startedAt: centred(run.startedAt), finishedAt };
      pod.runs.push(added);
      return [
        {
          pod: name,
          run: added,
          isPrevious: shown.some((other) => other.container === run.container && other.attempt > run.attempt),
        },
      ];
    });
  }

  private seeJob({ metadata: { name }, status }: ApiObject, at: number): void {
    if (this.jobs.get(name)?.outcome) return;
    const end = status?.conditions?.find(
      ({ type, status: value }) => value === 'True' && (type === 'Complete' || type === 'Failed'),
    );
    this.jobs.set(name, {
      name,
      outcome: (end?.type as JobOutcome['outcome']) ?? null,
      reason: end?.reason ?? null,
      at: end ? at : null,
    });
  }
}
