/** What a summary says of several workloads: what came up when, what held it back, and where the trouble began. */
import { formatSeconds } from '../../scenario/duration.ts';
import type { ProbeType } from '../../scenario/model/pod.ts';
import type { Entry, EntryId } from '../../trace/entry.ts';
import { causeChain, remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';
import { counted, listed } from '../../trace/wording.ts';
import { probingOf } from '../timeline/probe-waits.ts';
import type { Clause } from './clause.ts';
import { type Member, membersOf, teardownAt } from './members.ts';
import { refusalsOf } from './nodes.ts';
import { stopClauses } from './pod.ts';
import { describeCalls, type Hop, upstreamBehind, upstreamOf } from './upstream.ts';
import { allReadyAt, memberClauses, trafficClauses } from './workload.ts';

/** What goes wrong with one workload while the application runs. */
interface Trouble {
  member: Member;
  /** Never empty. */
  clauses: Clause[];
  at: number;
  /** The failing calls behind it. */
  upstream: Hop[];
}

const MOST_TOLD = 2;
/** Seconds. A start that is no slower was not held back. */
const PROMPT = 5;

/** The workloads in trouble: first causes before what they bring down, and then by time. */
const troublesOf = remembered((trace: Trace): Trouble[] =>
  [...membersOf(trace).values()]
    .flatMap((one) => troubleOf(trace, one) ?? [])
    .sort((a, b) => a.upstream.length - b.upstream.length || a.at - b.at),
);

/** Those that block a drain, and then those in trouble. */
export function troubledMembers(trace: Trace): Set<Member> {
  const blocking = refusalsOf(trace).flatMap(
    ({ pod, to }) => (to === null && membersOf(trace).get(pod.workload)) || [],
  );
  return new Set([...blocking, ...troublesOf(trace).map(({ member }) => member)]);
}

function troubleOf(trace: Trace, member: Member): Trouble | null {
  const clauses = memberClauses(trace, member, teardownAt(trace)).filter(({ bad }) => bad);
  if (clauses.length === 0) return null;
  const times = clauses.map(({ entry }) => trace.entries[entry ?? -1]?.at ?? 0);
  // A failing call is blamed only where the trace has it behind the trouble, or in the container that is stuck.
  const upstream = clauses.map(({ entry }) => upstreamBehind(trace, entry)).find((hops) => hops.length > 0) ?? [];
  return { member, clauses, at: Math.min(...times), upstream };
}

/** `events` are what happened to the cluster. They come first, and replace the clause about an ordinary start. */
export function applicationClauses(trace: Trace, events: readonly Clause[]): Clause[] {
  // A cycle is told once, by its first member.
  const troubles = troublesOf(trace).filter(({ member, upstream }, nth, all) => {
    const isTold = all.slice(0, nth).some((other) => other.upstream.some(({ callee }) => callee === member));
    return !(isTold && upstream.at(-1)?.closesCycle);
  });
  const start = startClause(trace, troubles.length === 0);
  return [
    ...events,
    ...(events.length === 0 || (start.bad && installClauses(trace).length === 0) ? [start] : []),
    ...(troubles.length === 0 ? calmClauses(trace) : troubleClauses(troubles)),
  ];
}

/** The first troubles in full and the rest in brief. Explain starts at the last effect of a cascade, whose causes cover all of it. */
function troubleClauses(troubles: readonly Trouble[]): Clause[] {
  const farthest = troubles.reduce((a, b) => (b.upstream.length > a.upstream.length ? b : a));
  const entry = farthest.clauses[0]?.entry ?? null;
  const rest = troubles.slice(MOST_TOLD);
  const [next] = rest;
  const isSpread = rest.every(({ upstream }) => upstream.length > 0);
  const names = listed(rest.map(({ member }) => member.name));
  const more =
    next && rest.length === 1
      ? describeTrouble({ ...next, clauses: next.clauses.slice(0, 1), upstream: [] })
      : isSpread
        ? `It spreads to ${names}`
        : `${names} are in trouble too`;
  return [...troubles.slice(0, MOST_TOLD).map(describeTrouble), ...(next ? [more] : [])].map((text) => ({
    text,
    bad: true,
    entry,
  }));
}

function describeTrouble({ member, clauses, upstream }: Trouble): string {
  const told = clauses
    .slice(0, MOST_TOLD)
    .map(({ text }) => text.replace(/^[A-Z](?=[a-z]+ )/, (one) => one.toLowerCase()));
  const because = upstream.length > 0 ? `, as it ${describeCalls(upstream, 'cannot reach')}` : '';
  // A container often has its workload's name, which then need not be said twice.
  const lead = told[0]?.startsWith(`${member.name} `) ? '' : `${member.name}: `;
  return `${lead}${told.join('; ')}${because}`;
}

/** When a workload is first Ready in full, or has done its work; undefined if it never is. */
function upOf(trace: Trace, member: Member): { at: number; entry: EntryId | null } | undefined {
  const job = trace.jobs.find(({ workload, outcome }) => workload === member.reference && outcome === 'Complete');
  if (job || member.workload?.kind === 'Job') return job && { at: job.at ?? 0, entry: job.entry };
  if (member.workload?.counts.length) return allReadyAt(member.workload, member.pods);
  return member.pods[0]?.rows.find(({ podReady, phase }) => podReady || phase === 'Succeeded');
}

/** An install by Helm or Argo CD that does not get to its end. */
export function installClauses(trace: Trace): Clause[] {
  const { install } = trace;
  if (!install || install.outcome === 'installed') return [];
  const { installer, outcome, steps, waitsFor, entry } = install;
  const tool = installer === 'argocd' ? 'Argo CD' : 'Helm';
  const names = listed(waitsFor.map((reference) => membersOf(trace).get(reference)?.name ?? reference));
  const step = steps.at(-1)?.label ?? 'its first step';
  const when = formatSeconds(trace.entries[entry]?.at ?? 0);
  const waiting = names && !step.includes(names) ? `, waiting for ${names}` : '';
  const text =
    outcome === null
      ? `The install is stuck: ${tool} does not get past ${step}${waiting}`
      : `The install ${outcome === 'failed' ? 'fails' : 'times out'} at ${when}: ${tool} gives up on ${step}${outcome === 'failed' ? '' : waiting}`;
  // What the awaited workload lacks says more than the installer's own step.
  const cause = troublesOf(trace).find(({ member }) => waitsFor.includes(member.reference))?.clauses[0]?.entry;
  return [{ text, bad: true, entry: cause ?? entry }];
}

/** A CronJob runs on its own schedule, and a workload that wants no pod has nothing to bring up. */
function isAwaited({ workload, pods }: Member): boolean {
  return workload?.kind !== 'CronJob' && (pods.length > 0 || !!workload?.counts.some(({ desired }) => desired > 0));
}

function startClause(trace: Trace, inFull: boolean): Clause {
  const awaited = [...membersOf(trace).values()].filter(isAwaited);
  const ups = awaited.flatMap((member) => {
    const up = upOf(trace, member);
    return up ? { member, at: up.at, entry: up.entry } : [];
  });
  const last = ups.sort((a, b) => a.at - b.at).at(-1);
  if (awaited.length === 0) return { text: 'No workload starts at once', bad: false, entry: null };
  if (!last) return { text: 'No workload comes up', bad: true, entry: null };
  const { member, at, entry } = last;
  if (ups.length < awaited.length) {
    const verb = ups.length === 1 ? 'comes' : 'come';
    return { text: `${ups.length} of ${awaited.length} workloads ${verb} up`, bad: true, entry: null };
  }
  const who = [`${member.name} is`, 'Both workloads are'][ups.length - 1] ?? `All ${ups.length} workloads are`;
  const delay = inFull && at > PROMPT && delayOf(trace, member, at, entry);
  const why = delay ? `. ${ups.length > 1 ? `${member.name} is last` : 'It is slow'}: ${delay}` : '';
  return { text: `${who} up after ${formatSeconds(at)}${why}`, bad: false, entry };
}

/** What takes the most time on a workload's way up: a call that fails, or else the longest step among its causes. */
function delayOf(trace: Trace, { reference }: Member, at: number, id: EntryId | null): string | null {
  const chain = id === null ? [] : causeChain(trace, id);
  const steps = chain.map((entry, nth) => ({ entry, cause: chain[nth + 1] ?? entry }));
  const [longest] = steps.sort((a, b) => b.entry.at - b.cause.at - (a.entry.at - a.cause.at));
  if (!longest) return null;
  const { entry, cause } = longest;
  const owner = trace.pods[entry.pod ?? -1]?.workload ?? reference;
  const waiter = owner === reference ? { container: entry.container, from: cause.at, to: entry.at } : null;
  const hops = upstreamOf(trace, { workload: reference, container: null, from: 0, to: at, ...waiter });
  if (hops.length > 0) return `it ${describeCalls(hops, 'waits for')}`;
  if (owner !== reference) return `it comes after ${membersOf(trace).get(owner)?.name}`;
  return describeStep(trace, entry, cause);
}

function describeStep({ pods, duration }: Trace, entry: Entry, cause: Entry): string | null {
  const took = formatSeconds(entry.at - cause.at);
  const pod = pods[entry.pod ?? -1];
  const run = pod?.runs.findLast((one) => one.container === entry.container && one.startEntry <= entry.id);
  if (cause.rule === 'back-off') return `${cause.container} backs off for ${took}`;
  if (cause.rule === 'image-pull') return `pulling the image of ${cause.container} takes ${took}`;
  if (!pod || !run) return null;
  if (entry.rule === 'program-started') return `${run.container} takes ${took} to start`;
  if (entry.rule === 'port-opened') return `${run.container} takes ${took} to listen`;
  if (entry.rule === 'hook-finished') return `the hook of ${run.container} takes ${took}`;
  if (entry.rule !== 'probe-result') return cause.id === run.startEntry ? `${run.container} works for ${took}` : null;
  const type = entry.data?.probe as ProbeType;
  const probing = probingOf(pod, run, type, duration);
  const delayed = probing?.waits.find((wait) => wait.for === 'initialDelay')?.to ?? 0;
  const isDelayed = delayed - cause.at >= 1;
  const fields = [
    ...(isDelayed ? [`initialDelaySeconds: ${probing?.probe.initialDelaySeconds}`] : []),
    ...(!isDelayed || entry.at - delayed >= PROMPT ? [`periodSeconds: ${probing?.probe.periodSeconds}`] : []),
  ];
  return `it waits ${took} for its ${type} probe (${fields.join(', ')})`;
}

/** The rest of a run without trouble: its rollouts, its requests, and how the default story's deletion goes. */
function calmClauses(trace: Trace): Clause[] {
  const members = [...membersOf(trace).values()];
  const rolled = members.filter(({ pods }) => pods.some(({ revision }) => revision > 1));
  const rollouts =
    rolled.length === 1 ? `${rolled[0]?.name} rolls out` : `${counted(rolled.length, 'workload')} roll out`;
  if (teardownAt(trace) === Infinity) {
    const served = trafficClauses(trace, trace.traffic, Infinity);
    return [...(rolled.length > 0 ? [{ text: rollouts, bad: false, entry: null }] : []), ...served];
  }
  const harsh = members.flatMap((member) =>
    stopClauses(member.pods).flatMap((clause) => (clause.bad ? { ...clause, name: member.name } : [])),
  );
  const [first] = harsh;
  // Requests must fail when everything is deleted, so they are reported but do not count as trouble.
  const lost = trafficClauses(trace, trace.traffic, Infinity).find(({ bad }) => bad);
  if (!first)
    return stopClauses(trace.pods).map((one) => ({ ...one, text: one.text + (lost ? ` and ${lost.text}` : '') }));
  const others =
    harsh.length > 1
      ? `; ${counted(harsh.length - 1, 'more workload')} stop${harsh.length > 2 ? '' : 's'} badly too`
      : '';
  return [{ ...first, text: first.text.replace('On delete,', `On delete of ${first.name},`) + others }];
}
