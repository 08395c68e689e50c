import { latestAt, remembered } from '../../trace/queries.ts';
import type { Trace } from '../../trace/trace.ts';

export interface Span {
  from: number;
  to: number;
}

/** A stretch of the axis on which time passes evenly. */
export interface Stretch extends Span {
  folded: boolean;
}

/** Maps times to positions on the axis. A position counts seconds too, but fewer of them inside a fold. */
export interface TimeScale {
  duration: number;
  /** The position of `duration`. */
  length: number;
  stretches: Stretch[];
  position(time: number): number;
  time(position: number): number;
}

/** Pixels a second: a run that gets this many has only an idle end folded. */
const ROOMY = 7;
/** Pixels a second that folding aims for, so that a 2 s hook can be seen and hit. */
const WANTED = 10;
/** Seconds at each end of a quiet gap that stay at true scale. */
const MARGIN = 1.5;
const SHORTEST_QUIET = 7;
/** Below this width, folding harder would leave nothing but folds. */
const NARROWEST = 520;

/** Long gaps still grow a little with each doubling, so that a growing back-off looks like one. */
function foldedLength(gap: number, quiet: number): number {
  return gap <= quiet * 1.4 ? gap : quiet * (1.4 + 0.22 * Math.log2(gap / (quiet * 1.4)));
}

/** The longest gap that may keep its size if all are to fit into `room` seconds. */
function quietThreshold(gaps: number[], room: number): number {
  let quiet = room;
  while (quiet > SHORTEST_QUIET && gaps.reduce((sum, gap) => sum + foldedLength(gap, quiet), 0) > room) quiet *= 0.85;
  return Math.max(quiet, SHORTEST_QUIET);
}

export function linearScale(duration: number): TimeScale {
  const to = Math.max(duration, 1);
  return scaleOf([{ from: 0, to, folded: false, length: to }]);
}

/** A scale for `width` pixels that shortens the long gaps between `instants`. */
export function foldedScale(instants: readonly number[], duration: number, width: number): TimeScale {
  const pixels = Math.max(width, NARROWEST);
  if (duration <= 1) return linearScale(duration);
  const edges = Float64Array.from([0, duration, ...instants.filter((at) => at > 0 && at < duration)]).sort();
  const gaps = Array.from(edges.subarray(1), (to, index) => to - (edges[index] as number));
  const quiet = duration * ROOMY <= pixels ? Infinity : quietThreshold(gaps, pixels / WANTED);
  const lengths = gaps.map((gap) => foldedLength(gap, quiet));
  // Once all is over, the rest of the run should not crowd out what happened.
  const tail = lengths.pop() ?? 0;
  const story = lengths.reduce((sum, length) => sum + length, 0);
  const foldedAnyway = tail !== gaps.at(-1);
  const longest = Math.max(story * (foldedAnyway ? 0.25 : 0.4), SHORTEST_QUIET);
  lengths.push(story > 0 && (foldedAnyway || tail > story * 0.8) ? Math.min(tail, longest) : tail);

  const pieces: Piece[] = [];
  let reached = 0;
  const keepUntil = (to: number): void => void pieces.push({ from: reached, to, folded: false, length: to - reached });
  lengths.forEach((length, index) => {
    const [from, to] = [edges[index] as number, edges[index + 1] as number];
    if (length >= (to - from) * 0.85) return;
    keepUntil(from + MARGIN);
    reached = to - MARGIN;
    pieces.push({ from: from + MARGIN, to: reached, folded: true, length: length - 2 * MARGIN });
  });
  keepUntil(duration);
  return scaleOf(pieces);
}

type Piece = Stretch & { length: number };

/** From `at` on, the output is `value` and grows by `slope`. */
interface Knot {
  at: number;
  value: number;
  slope: number;
}

function scaleOf(pieces: Piece[]): TimeScale {
  const forward: Knot[] = [];
  const backward: Knot[] = [];
  let length = 0;
  for (const piece of pieces) {
    const slope = piece.length / (piece.to - piece.from);
    forward.push({ at: piece.from, value: length, slope });
    backward.push({ at: length, value: piece.from, slope: 1 / slope });
    length += piece.length;
  }
  return {
    duration: pieces.at(-1)?.to ?? 0,
    length,
    stretches: pieces,
    position: (time) => interpolate(forward, time),
    time: (position) => interpolate(backward, position),
  };
}

function interpolate(knots: Knot[], input: number): number {
  const knot = latestAt(knots, input);
  return knot ? knot.value + (input - knot.at) * knot.slope : input;
}

const instantsIn = remembered(findInstants);

/** The times at which something on the timeline changes, in order. Time between them is quiet. */
export function instantsOf(traces: readonly Trace[]): number[] {
  const lists = traces.map(instantsIn);
  return (lists.length === 1 && lists[0]) || inOrder(new Set(lists.flat()));
}

function inOrder(times: Set<number>): number[] {
  return Array.from(Float64Array.from(times).sort());
}

function findInstants(trace: Trace): number[] {
  const instants = new Set<number>();
  const add = (changes: readonly { at: number }[]): void => changes.forEach(({ at }) => instants.add(at));
  add(trace.actions);
  for (const { from, to } of trace.install?.steps ?? []) instants.add(from).add(to ?? from);
  for (const { changes } of trace.nodes) add(changes);
  for (const { failures } of trace.calls) for (const { from, to } of failures) instants.add(from).add(to ?? from);
  for (const { marks } of trace.workloads) add(marks);
  for (const { spans } of trace.traffic) for (const { from } of spans) instants.add(from);
  for (const pod of trace.pods) {
    add(pod.rows);
    for (const { activities } of pod.containers) add(activities);
    for (const { from } of pod.probes) instants.add(from);
    for (const { from, to } of pod.hooks) instants.add(from).add(to ?? from);
    for (const { startedAt, finishedAt } of pod.runs) instants.add(startedAt).add(finishedAt ?? startedAt);
    instants.add(pod.removedAt ?? pod.createdAt);
  }
  return inOrder(instants);
}

/** An autoscaler's charts change all the time, so with one there is no quiet time to fold. */
export function hasQuietTime(traces: readonly Trace[]): boolean {
  return traces.every(({ autoscalers }) => autoscalers.length === 0);
}
