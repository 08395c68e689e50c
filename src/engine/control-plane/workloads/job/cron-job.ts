import { formatDuration } from '../../../../scenario/duration.ts';
import type { CronJobSpec } from '../../../../scenario/model/workloads.ts';
import { parseSchedule } from '../../../../scenario/schedule.ts';
import type { EntryId } from '../../../../trace/entry.ts';
import type { Timer } from '../../../clock/clock.ts';
import { Controller, type Counts } from '../controller.ts';
import { Job } from './job.ts';

/** Time 0 of a run stands for the first scheduled time after this one, the eve of Monday 5 January 2026. */
const CALENDAR_START = Date.UTC(2026, 0, 5) - 1;

/** Mirrors `syncCronJob` in pkg/controller/cronjob/cronjob_controllerv2.go. */
export class CronJob extends Controller<CronJobSpec> {
  /** Oldest first. */
  private jobs: Job[] = [];
  private schedule = parseSchedule(this.spec.schedule);
  /** The calendar time of time 0. */
  private origin = this.schedule?.(CALENDAR_START) ?? Infinity;
  /** The latest scheduled time that has no Job yet, and the entry that says why. */
  private due: { at: number; held?: EntryId } | null = null;
  private nextRun: Timer | undefined = undefined;

  override start(): void {
    if (this.origin === Infinity) {
      this.context.warn(this.path('schedule'), 'This schedule names no time that ever comes, so one run is played.');
      this.origin = CALENDAR_START + 1;
    }
    this.due = { at: 0 };
    this.awaitNextRun();
    super.start();
  }

  override counts(): Counts {
    const total = super.counts();
    for (const counts of this.jobs.map((job) => job.counts())) {
      for (const key of Object.keys(total) as (keyof Counts)[]) total[key] += counts[key];
    }
    return total;
  }

  protected readonly desired = 0;

  protected noticeSpec(): void {
    this.schedule = parseSchedule(this.spec.schedule);
    this.awaitNextRun();
  }

  protected override deletePods(): void {
    this.nextRun?.cancel();
    for (const job of this.jobs) job.delete(this.cause);
  }

  protected reconcile(): void {
    this.trimHistory('Complete', 'successfulJobsHistoryLimit');
    this.trimHistory('Failed', 'failedJobsHistoryLimit');
    const { due } = this;
    if (!due) return;
    const { suspend, concurrencyPolicy, startingDeadlineSeconds = Infinity } = this.spec;
    const running = this.jobs.filter(({ result }) => !result.outcome);
    const late = this.context.clock.now - due.at;
    if (suspend) {
      due.held ??= this.hold('suspend', 'it is suspended');
    } else if (concurrencyPolicy === 'Forbid' && running[0]) {
      due.held ??= this.hold('concurrencyPolicy', `${running[0].title} still runs, and concurrencyPolicy is Forbid`);
    } else {
      this.due = null;
      if (late > startingDeadlineSeconds * 1000) {
        this.hold(
          'startingDeadlineSeconds',
          `it is ${formatDuration(late)} late, past startingDeadlineSeconds ${startingDeadlineSeconds}`,
        );
      } else this.run(due.at, concurrencyPolicy === 'Replace' ? running : []);
    }
  }

  private awaitNextRun(): void {
    const { clock } = this.context;
    this.nextRun?.cancel();
    this.nextRun = clock.at((this.schedule?.(this.origin + clock.now) ?? Infinity) - this.origin, () => {
      this.due = { at: clock.now };
      this.cause = this.object.cause;
      this.awaitNextRun();
      this.queue(0);
    });
  }

  private hold(field: keyof CronJobSpec, why: string): EntryId {
    const text = `${this.title} does not start the run that is due: ${why}.`;
    const entry = this.record({ rule: 'cron-held', text, path: this.path(field), data: { reason: field } });
    return this.mark(
      field === 'startingDeadlineSeconds' ? 'run missed' : 'run held',
      field === 'suspend' ? 'neutral' : 'bad',
      entry,
    );
  }

  private run(scheduled: number, replaced: Job[]): void {
    const { manifest, reference, trace } = this.object;
    const time = this.origin + scheduled;
    const late = this.context.clock.now - scheduled;
    // Only `@every` can fire twice in the minute that names a Job, and then the name is taken.
    const jobName = `${this.name}-${Math.floor(time / 60_000)}`;
    if (this.jobs.some(({ name }) => name === jobName)) return;
    const when =
      late > 0 ? `, ${formatDuration(late)} late` : scheduled === 0 ? '; the first run is shown at once' : '';
    const text = `${this.title} creates Job ${jobName} on its schedule "${this.spec.schedule}"${when}.`;
    const cause = this.record({ rule: 'cron-run', text, path: this.path('schedule'), data: { late: late / 1000 } });
    this.mark('run', 'neutral', cause);
    for (const job of replaced) {
      const text = `${job.title} still runs, so under concurrencyPolicy Replace it is deleted. The new Job does not wait for its pods.`;
      job.delete(this.record({ rule: 'cron-replace', text, cause, path: this.path('concurrencyPolicy') }));
    }
    const object = {
      reference,
      manifest: { ...manifest, spec: this.spec.jobTemplate.spec },
      exists: true,
      deleted: false,
      status: null,
      cause,
      // A Job's marks go on the CronJob's lane; its counts are summed.
      trace: { ...trace, counts: [] },
    };
    const job: Job = new Job(this.api, object, {
      jobName,
      revisions: this.revisions,
      noticeJob: () => this.noticeJob(job),
    });
    this.jobs.push(job);
    job.start();
  }

  private noticeJob({ result }: Job): void {
    if (result.outcome) this.cause = result.entry;
    this.queue(0);
  }

  private trimHistory(
    outcome: 'Complete' | 'Failed',
    field: 'successfulJobsHistoryLimit' | 'failedJobsHistoryLimit',
  ): void {
    const limit = this.spec[field];
    const finished = this.jobs.filter(({ result, object }) => result.outcome === outcome && !object.deleted);
    for (const job of finished.slice(0, Math.max(0, finished.length - limit))) {
      const text = `${this.title} deletes ${job.title}: ${field} keeps the newest ${limit}.`;
      job.delete(this.record({ rule: 'cron-history', text, path: this.path(field) }));
    }
    this.jobs = this.jobs.filter(({ object }) => !object.deleted);
  }
}
