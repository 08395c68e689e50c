import type { Timeline } from '../../analysis/recordings/api-objects.ts';
import { type Change, type NewRun, Observer } from '../../analysis/recordings/observer.ts';
import type { Features } from '../../scenario/versions.ts';
import { LIMITS } from '../../scenario/limits.ts';
import type { Take } from '../../trace/recording.ts';
import { Refusal } from '../refusal.ts';
import type { Kubectl } from './kubectl.ts';

const WATCHED = ['api/v1/namespaces/%/pods', 'api/v1/namespaces/%/events', 'apis/batch/v1/namespaces/%/jobs'];

type Notice = Change | { type: 'ERROR'; object: { message: string } };

export interface WatchOptions {
  kubectl: Kubectl;
  namespace: string;
  features: Features;
  /** Seconds since the manifests were submitted. */
  now(): number;
  timeOf: Timeline;
  /** Called with each new `kubectl get pods` line. */
  report(line: string): void;
}

/** Follows a namespace's pods, events, Jobs and logs. */
export class Watch {
  /** Rejects if a watch breaks, since the recording would be incomplete. */
  readonly broken: Promise<never>;
  private readonly observer: Observer;
  private readonly reported = new Map<string, string>();

  constructor(private readonly options: WatchOptions) {
    this.observer = new Observer(options.timeOf, options.features);
    this.broken = Promise.race(WATCHED.map((path) => this.watch(path)));
    this.broken.catch(() => undefined);
  }

  get take(): Take {
    return this.observer.take;
  }

  /** The server ends a watch after a while, so it is taken up again where it left off. */
  private async watch(path: string): Promise<never> {
    const { kubectl, namespace } = this.options;
    let version = '0';
    let failure: string | undefined;
    while (failure === undefined) {
      const url = `/${path.replace('%', namespace)}?watch=1&resourceVersion=${version}`;
      const { ok, err } = await kubectl.follow(['get', `--raw=${url}`], (line) => {
        const notice = parsed(line);
        if (notice?.type === 'ERROR') failure = notice.object.message;
        else if (notice) {
          version = notice.object.metadata.resourceVersion ?? version;
          this.see(notice);
        }
      });
      if (!ok) failure ??= err;
    }
    throw new Refusal(`the watch on ${path.split('/').at(-1)} broke: ${failure}`);
  }

  private see(change: Change): void {
    for (const run of this.observer.see(change, this.options.now())) this.followLog(run);
    if (change.object.kind === 'Pod') this.report(change.object.metadata.name);
  }

  private report(name: string): void {
    const pod = this.take.pods.findLast((one) => one.name === name);
    const row = pod?.rows.at(-1);
    const line =
      pod?.removedAt === null && row
        ? `${name}  ${row.ready}  ${row.status}  ${row.restarts} restarts`
        : `${name}  removed`;
    if (this.reported.get(name) !== line) this.options.report(line);
    this.reported.set(name, line);
  }

  private followLog({ pod, run, isPrevious }: NewRun): void {
    const { kubectl, namespace, timeOf } = this.options;
    const args = [
      'logs',
      `--namespace=${namespace}`,
      `pod/${pod}`,
      `--container=${run.container}`,
      '--timestamps',
      isPrevious ? '--previous' : '--follow',
    ];
    const onLine = (text: string): void => {
      const [, stamp, line = ''] = /^(\S+) ?(.*)$/.exec(text) ?? [];
      const at = timeOf(stamp);
      if (at !== null && run.logs.length < LIMITS.logLines) run.logs.push({ at, line });
    };
    // A log that cannot be read leaves the run without one.
    kubectl.follow(args, onLine).catch(() => undefined);
  }
}

/** Null for the half line that a watch can leave when it is stopped. */
function parsed(line: string): Notice | null {
  try {
    return JSON.parse(line) as Notice;
  } catch {
    return null;
  }
}
