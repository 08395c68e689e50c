import { named } from '../scenario/model/containers.ts';
import type { Labels, PodSpec } from '../scenario/model/pod.ts';
import type { Scenario } from '../scenario/model/scenario.ts';
import type { SourcePath, SourceRange } from '../scenario/model/source.ts';
import { appended } from '../scenario/plain.ts';
import { columnsOf } from '../trace/columns.ts';
import type { Entry, EntryId } from '../trace/entry.ts';
import type { NodeState, TraceNode } from '../trace/node.ts';
import type { Activity, ActivityChange, Fact, ProbeRun, TracePod } from '../trace/pod.ts';
import type { RuleId } from '../trace/rules.ts';
import type { PodStatus } from '../trace/status.ts';
import { emptyTrace, type Trace, type TraceInstall } from '../trace/trace.ts';
import { type Clock, invariant } from './clock/clock.ts';

export interface Happening {
  rule: RuleId;
  text: string;
  cause: EntryId | null;
  pod?: number | undefined;
  container?: string | undefined;
  path?: SourcePath | null | undefined;
  data?: Entry['data'];
  reasons?: Entry['reasons'];
}

const MAX_FACTS = 60;
/** In a trace this short, sharing sentences costs more time than it saves memory. */
const FEW_ENTRIES = 1000;

type TraceList =
  | 'workloads'
  | 'nodes'
  | 'pods'
  | 'jobs'
  | 'actions'
  | 'traffic'
  | 'services'
  | 'calls'
  | 'autoscalers'
  | 'sidecarSets';
type PodList = 'needs' | 'containers' | 'runs' | 'hooks' | 'probes' | 'graceWindows';
type PodEvent = TracePod['events'][number];

/**
 * Writes the trace. The trace is output: nothing that happens in a run depends on it. The few questions that a recorder
 * answers serve only to link an entry to its cause, or to say a thing once.
 */
export class Recorder {
  readonly trace: Trace;
  private readonly sentences = new Map<string, string>();
  private readonly ranges = new WeakMap<SourcePath, SourceRange>();

  constructor(
    readonly scenario: Scenario,
    private readonly clock: Clock,
    /** Leaves out what only a reader needs: the text and source of entries, events, and every status but the last. */
    readonly outcomesOnly: boolean,
  ) {
    const { settings, features, workloadNames } = scenario;
    this.trace = {
      ...emptyTrace(),
      title: settings.title ?? null,
      kubernetes: features.version,
      seed: settings.seed ?? 1,
      proposals: settings.proposals ?? [],
      workloadNames,
    };
  }

  /** The present. The engine counts milliseconds; the trace holds seconds. */
  get seconds(): number {
    return this.clock.now / 1000;
  }

  record(happening: Happening, pod = happening.pod ?? null, path = happening.path): EntryId {
    const { rule, cause, data, reasons } = happening;
    const { entries } = this.trace;
    const id = entries.length;
    invariant(cause === null || cause < id, 'a cause comes before its effect');
    const at = this.clock.now / 1000;
    const text = this.outcomesOnly ? '' : this.shared(rule, happening.text);
    const container = happening.container ?? null;
    const source = this.locate(path);
    // A field that is added afterwards takes an allocation of its own.
    const entry: Entry = data
      ? { id, at, rule, text, cause, pod, container, source, data }
      : { id, at, rule, text, cause, pod, container, source };
    if (reasons) entry.reasons = reasons;
    entries.push(entry);
    return id;
  }

  /** The pods of a workload say the same things in turn, and one copy of each is enough. */
  shared(topic: string, text: string): string {
    if (this.trace.entries.length < FEW_ENTRIES) return text;
    const last = this.sentences.get(topic);
    if (last === text) return last;
    this.sentences.set(topic, text);
    return text;
  }

  locate(path: SourcePath | null | undefined): SourceRange | null {
    return !path || this.outcomesOnly ? null : this.rangeOf(path);
  }

  rangeOf(path: SourcePath): SourceRange {
    let range = this.ranges.get(path);
    if (!range) this.ranges.set(path, (range = this.scenario.locate(path)));
    return range;
  }

  /** Flags something that the run cannot play as written. Repeats are dropped. */
  warn(path: SourcePath, message: string): void {
    const range = this.scenario.locate(path);
    const { warnings } = this.trace;
    if (warnings.some((warning) => warning.message === message && warning.line === range.line)) return;
    warnings.push({ field: null, message, ...range });
  }

  /** Adds a part to the trace. Its writer may go on filling it. */
  add<List extends TraceList>(list: List, part: Trace[List][number]): Trace[List][number] {
    (this.trace[list] as Trace[List][number][]).push(part);
    return part;
  }

  /** Its writer may go on filling it. */
  setInstall(install: TraceInstall): TraceInstall {
    return (this.trace.install = install);
  }

  nodeChange({ changes }: TraceNode, change: Partial<NodeState>, entry: EntryId): void {
    const last = changes.at(-1);
    if (last) changes.push({ ...last, ...change, at: this.seconds, entry });
  }

  /** The latest entry that `cause` led to directly. */
  lastEffectOf(cause: EntryId): EntryId | undefined {
    const { entries } = this.trace;
    for (let id = entries.length - 1; id > cause; id--) if (entries[id]?.cause === cause) return id;
    return undefined;
  }

  /** The container that an entry is about. */
  containerOf(entry: EntryId): string | null {
    return this.trace.entries[entry]?.container ?? null;
  }
}

/** Writes one pod's part of the trace. */
export class PodRecorder {
  constructor(
    private readonly recorder: Recorder,
    private readonly trace: TracePod,
  ) {
    recorder.add('pods', trace);
  }

  /** Adds a part. Its writer may go on filling it. */
  add<List extends PodList>(list: List, part: TracePod[List][number]): void {
    (this.trace[list] as TracePod[List][number][]).push(part);
  }

  bound(node: string): void {
    this.trace.node = node;
  }

  ordered(order: TracePod['order']): void {
    this.trace.order = order;
  }

  removed(): void {
    this.trace.removedAt = this.recorder.seconds;
  }

  event(type: PodEvent['type'], reason: string, container: string | null, text: string, entry: EntryId): void {
    const { recorder } = this;
    if (recorder.outcomesOnly) return;
    this.trace.events.push({
      at: recorder.seconds,
      type,
      reason,
      container,
      message: recorder.shared(reason, text),
      entry,
    });
  }

  /** What a container does from now on. */
  activity(container: string, activity: Activity, label: string, entry: EntryId): void {
    const activities = this.activitiesOf(container);
    const at = this.recorder.seconds;
    let last = activities.at(-1);
    // An exit stays on record even when something follows it in the same instant.
    if (last?.at === at && last.activity !== 'failed' && last.activity !== 'succeeded') {
      activities.pop();
      last = activities.at(-1);
    }
    if (last?.activity !== activity || last.label !== label) activities.push({ at, activity, label, entry });
  }

  activityOf(container: string): ActivityChange | undefined {
    return this.activitiesOf(container).at(-1);
  }

  /** The entry of the latest change in what any container does. */
  lastActivity(): EntryId {
    return this.trace.containers.reduce((last, { activities }) => Math.max(last, activities.at(-1)?.entry ?? 0), 0);
  }

  /** The entries of the start and the exit of a container's latest run, or of the latest that ended for `reason`. */
  lastRun(container: string, reason?: string): { startEntry: EntryId; exitEntry: EntryId | null } | undefined {
    return this.trace.runs.findLast((run) => run.container === container && (reason ?? run.reason) === run.reason);
  }

  /** Puts the facts that follow from a container's spec before those that its runs have noted. */
  plannedFacts(planned: ReadonlyMap<string, Fact[]>): void {
    for (const container of this.trace.containers) {
      const facts = planned.get(container.name) ?? [];
      const isNew = (fact: Fact): boolean => !facts.some(({ key, value }) => key === fact.key && value === fact.value);
      container.facts = container.facts.some(isNew) ? [...facts, ...container.facts.filter(isNew)] : facts;
    }
  }

  /** Adds a fact about a container, unless it has that one or too many. */
  fact(container: string, fact: Omit<Fact, 'source'>, path: SourcePath | null): void {
    const traced = named(this.trace.containers, container);
    const { key, value, basis, text } = fact;
    if (!traced || traced.facts.length >= MAX_FACTS) return;
    if (traced.facts.some((known) => known.key === key && known.value === value)) return;
    traced.facts = appended(traced.facts, { key, value, basis, text, source: path && this.recorder.rangeOf(path) });
  }

  specChange(spec: PodSpec, labels: Labels, entry: EntryId): void {
    this.trace.specChanges.push({ at: this.recorder.seconds, spec, labels, entry });
  }

  /** `deletion.at` is milliseconds. */
  status(spec: PodSpec, status: PodStatus, deletion: { at: number; grace: number } | null, entry: EntryId): void {
    const { seconds: at, scenario, outcomesOnly } = this.recorder;
    const { statuses, rows } = this.trace;
    if (outcomesOnly) statuses.pop();
    statuses.push({ at, status, deletion: deletion && { at: deletion.at / 1000, grace: deletion.grace } });
    const {
      ready,
      status: text,
      restarts,
      phase,
      podReady,
    } = columnsOf(spec, status, deletion !== null, scenario.features);
    const last = rows.at(-1);
    const isSame =
      last?.status === text &&
      last.ready === ready &&
      last.restarts === restarts &&
      last.phase === phase &&
      last.podReady === podReady;
    if (!isSame) rows.push({ at, ready, status: text, restarts, phase, podReady, entry });
  }

  /** Adds the events of failed probes, whose workers may have slept through them, and drops what a cluster would. */
  finish(): void {
    const { trace } = this;
    // A worker that has slept writes its runs late. Within an instant they go by entry, which does not depend on that.
    sortUnlessSorted(trace.probes, byStart);
    if (this.recorder.outcomesOnly) return;
    const { events } = trace;
    for (const run of trace.probes) if (run.failure) addUnhealthyEvents(events, run);
    sortUnlessSorted(events, byTime);
    trace.events = withoutSpam(events);
  }

  private activitiesOf(container: string): ActivityChange[] {
    return named(this.trace.containers, container)?.activities ?? [];
  }
}

/** The reasons of components other than the kubelet, each of which has a filter of its own. */
const OTHER_SOURCES = /Schedul|Preempted|AttachVolume|NodeNotReady|TaintManager/;
const BURST = 25;
const REFILL_SECONDS = 300;

const PROBE_TITLES = { startup: 'Startup probe ', readiness: 'Readiness probe ', liveness: 'Liveness probe ' };

const byStart = (a: ProbeRun, b: ProbeRun): number => a.from - b.from || a.entry - b.entry;
const byTime = (a: PodEvent, b: PodEvent): number => a.at - b.at;

/** Setting up a sort takes longer than a look through a short list. */
function sortUnlessSorted<Item>(items: Item[], compare: (a: Item, b: Item) => number): void {
  for (let index = 1; index < items.length; index++)
    if (compare(items[index - 1] as Item, items[index] as Item) > 0) return void items.sort(compare);
}

function addUnhealthyEvents(events: PodEvent[], run: ProbeRun): void {
  const { container, probe, from, period, count, failure, message, entry } = run;
  const isError = failure === 'errored' || failure === 'unknownPort';
  const text = PROBE_TITLES[probe] + (isError ? 'errored and resulted in unknown state: ' : 'failed: ') + message;
  // Past the burst, the filter lets only one through for each refill.
  for (let index = 0; index < count; index += index < BURST ? 1 : Math.ceil(REFILL_SECONDS / period)) {
    const at = Math.round((from + index * period) * 1000) / 1000;
    events.push({ at, type: 'Warning', reason: 'Unhealthy', container, message: text, entry });
  }
}

/** Mirrors `EventSourceObjectSpamFilter` in client-go's tools/record. */
function withoutSpam(events: PodEvent[]): PodEvent[] {
  if (events.length <= BURST) return events;
  const buckets: Partial<Record<PodEvent['type'], { tokens: number; at: number }>> = {};
  return events.filter(({ at, type, reason }) => {
    if (OTHER_SOURCES.test(reason)) return true;
    const bucket = (buckets[type] ??= { tokens: BURST, at });
    const tokens = Math.min(BURST, bucket.tokens + (at - bucket.at) / REFILL_SECONDS);
    bucket.tokens = tokens >= 1 ? tokens - 1 : tokens;
    bucket.at = at;
    return tokens >= 1;
  });
}
