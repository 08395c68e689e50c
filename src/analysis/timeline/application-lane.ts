import type { EntryId } from '../../trace/entry.ts';
import type { Activity } from '../../trace/pod.ts';
import { latestAt, remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { type Member, membersOf } from '../summary/members.ts';
import { refusalsOf } from '../summary/nodes.ts';
import { type Bar, type Lane, once } from './lane.ts';
import { lookOfRow } from './pod-lanes.ts';
import type { Span } from './scale.ts';

/** How a workload stands, until its next standing. */
export interface Standing {
  at: number;
  /** Ready pods of those wanted, as `2/3`. Empty for a Job, and while there is no pod to count. */
  count: string;
  /** The STATUS of the pod that fares worst; empty when all is well. */
  status: string;
  look: Activity;
  entry: EntryId | null;
}

/** Worst first. */
const LOOKS: Activity[] = [
  'backOff',
  'blocked',
  'failed',
  'waiting',
  'creating',
  'starting',
  'running',
  'ready',
  'stopping',
  'succeeded',
];
/** Seconds. A controller hears of a pod a moment late, and what lies between is not worth a bar. */
const FLICKER = 0.05;

export const standingsOf = remembered(follow);

function follow({ workload, pods }: Member): Standing[] {
  const isTask = workload?.kind.endsWith('Job') ?? false;
  const counts = workload?.counts ?? [];
  const changes = [
    ...pods.flatMap((pod) => [
      ...pod.rows.map((row) => ({ at: row.at, pod, row })),
      ...(pod.removedAt === null ? [] : [{ at: pod.removedAt, pod, row: undefined }]),
    ]),
    ...counts.map(({ at }) => ({ at, pod: undefined, row: undefined })),
  ].sort((a, b) => a.at - b.at);

  // Pods are filed by look, so that a thousand of them cost no more than their changes.
  const byLook = new Map(LOOKS.map((look) => [look, new Map<object, { status: string; entry: EntryId }>()]));
  const standings: Standing[] = [];
  let entry: EntryId | null = null;
  for (const [nth, { at, pod, row }] of changes.entries()) {
    if (pod) for (const filed of byLook.values()) filed.delete(pod);
    if (pod && row) byLook.get(lookOfRow(row))?.set(pod, row);
    entry = row?.entry ?? entry;
    if ((changes[nth + 1]?.at ?? Infinity) - at < FLICKER) continue;

    const ready = byLook.get('ready')?.size ?? 0;
    const isDone = workload?.kind === 'Pod' && byLook.get('succeeded')?.size;
    const desired = isTask || isDone ? 0 : (latestAt(counts, at)?.desired ?? (counts.length > 0 ? 0 : 1));
    // A Job's failed pods stay listed after another has done the work.
    const looks: Activity[] = isTask ? [...LOOKS.filter((look) => look !== 'failed'), 'failed'] : LOOKS;
    const look = looks.find((one) => byLook.get(one)?.size && (one !== 'ready' || ready >= desired));
    const [worst] = byLook.get(look ?? 'ready')?.values() ?? [];
    const count = desired > 0 && (counts.length > 0 || look) ? `${ready}/${desired}` : '';
    const next: Standing =
      desired > 0 && ready >= desired
        ? { at, count, status: '', look: 'ready', entry }
        : look && worst
          ? {
              at,
              count,
              status: statusOf(worst.status, look, isTask),
              look: isTask && look === 'ready' ? 'running' : look,
              entry: worst.entry,
            }
          : { at, count, status: ready > 0 ? '' : 'no pods', look: ready > 0 ? 'starting' : 'waiting', entry };
    const last = standings.at(-1);
    if (!last) next.at = changes[0]?.at ?? at;
    if (last?.count !== next.count || last.status !== next.status || last.look !== next.look) standings.push(next);
  }
  return standings;
}

function statusOf(status: string, look: Activity, isTask: boolean): string {
  return look === 'running' && !isTask ? 'not ready' : status;
}

/** Something wrong that readiness does not show. */
interface Upset extends Span {
  words: string;
  entry: EntryId;
}

/** Seconds. */
const BRIEF = 2;

/** One workload of an application in one row: how many of its pods are ready, and what fails meanwhile. */
export function memberLane(trace: Trace, member: Member, expanded: boolean): Lane {
  const { reference, name, workload, indexes } = member;
  return {
    id: reference,
    kind: 'row',
    name,
    // Most are Deployments, so only the others are worth a word.
    tag: workload?.kind === 'Deployment' ? '' : (workload?.kind ?? ''),
    depth: 0,
    expanded,
    workload: reference,
    pods: indexes,
    source: workload?.source ?? null,
    content: once(() => ({ bars: memberBars(trace, member) })),
  };
}

function memberBars(trace: Trace, member: Member): Bar[] {
  const standings = standingsOf(member);
  const turnAt = Math.min(standings[0]?.at ?? Infinity, trace.duration);
  const unborn: Bar[] =
    trace.install && turnAt > 0
      ? [
          {
            from: 0,
            to: turnAt,
            label: 'not installed yet',
            look: 'waiting',
            form: 'outline',
            entry: trace.install.steps.findLast(({ from }) => from < turnAt)?.entry ?? null,
          },
        ]
      : [];
  const failing = trace.traffic
    .filter(({ workloads }) => workloads.includes(member.reference))
    .flatMap(({ spans }) => spans.filter(({ failed }) => failed > 0));
  const upsets = [...refusedEvictions(trace, member), ...failingCalls(trace, member)];
  const edges = [...standings.map(({ at }) => at), ...[...failing, ...upsets].flatMap(({ from, to }) => [from, to])];
  const times = [...new Set([...edges, trace.duration])].sort((a, b) => a - b);
  const failedBy = (time: number): number =>
    Math.round(
      failing.reduce(
        (sum, { from, to, failed }) =>
          sum + (time >= to ? failed : time <= from ? 0 : (failed * (time - from)) / (to - from)),
        0,
      ),
    );

  const pieces: (Span & { words: string[]; look: Activity; entry: EntryId | null })[] = [];
  times.slice(0, -1).forEach((from, nth) => {
    const to = times[nth + 1] ?? from;
    const standing = latestAt(standings, from);
    if (!standing) return;
    const isOn = (span: Span): boolean => span.from <= from && from < span.to;
    const [loss, upset] = [failing.find(isOn), upsets.find(isOn)];
    const words = [standing.count, standing.status, upset?.words ?? ''];
    const look = loss ? 'failed' : upset && standing.look === 'ready' ? 'blocked' : standing.look;
    const last = pieces.at(-1);
    const piece = { from, to, words, look, entry: (loss ?? upset ?? standing).entry };
    if (last?.look === look && last.words.join() === words.join()) last.to = to;
    // A brief change within an outage would only cut its bar into slivers, so the longer part speaks for both.
    else if (last?.look === 'failed' && loss && Math.min(to - from, last.to - last.from) < BRIEF)
      Object.assign(last, to - from > last.to - last.from ? { ...piece, from: last.from } : { to });
    else pieces.push(piece);
  });
  const bars = pieces.map(({ from, to, words: [count = '', status = '', upset = ''], look, entry }): Bar => {
    const failed = look === 'failed' ? failedBy(to) - failedBy(from) : 0;
    const lost = failed > 0 ? `${failed.toLocaleString('en-US')} failed` : '';
    // A failing call says more than a status that only tells of a wait.
    const state = upset && /^(not ready|Init:\d)/.test(status) ? count : `${count} ${status}`.trim();
    const label = [lost, state, upset].filter(Boolean).join(' · ');
    const form = look === 'waiting' ? (count || status !== 'no pods' ? 'outline' : 'line') : 'solid';
    return { from, to, label, short: lost || count || status, look, glyph: true, form, entry };
  });
  return [...unborn, ...bars];
}

function failingCalls(trace: Trace, { reference }: Member): Upset[] {
  return trace.calls
    .filter(({ caller }) => caller === reference)
    .flatMap(({ failures, callees, host }) => {
      const words = `cannot reach ${membersOf(trace).get(callees[0] ?? '')?.name ?? host}`;
      return failures.map(({ from, to, entry }) => ({ from, to: to ?? trace.duration, words, entry }));
    });
}

function refusedEvictions(trace: Trace, { reference }: Member): Upset[] {
  return refusalsOf(trace)
    .filter(({ pod }) => pod.workload === reference)
    .map(({ from, to, entry }) => ({ from, to: to ?? trace.duration, words: 'eviction refused', entry: entry.id }));
}
