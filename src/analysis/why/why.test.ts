import { expect, it } from 'vitest';
import { play } from '../testing/play.ts';
import { CRASH_LOOP, deployment, SLOW_STOP } from '../testing/texts.ts';
import { assumptionsOf } from './assumptions.ts';
import { explain, subjectOf } from './explain.ts';
import { keyMoments } from './moments.ts';

const trace = play(SLOW_STOP);
const explainAt = (container: string, time: number) =>
  explain(trace, subjectOf(trace, { entry: null, pod: 0, container }, time)!)!;

it('traces a kill back to the deletion', () => {
  const { entry, causes } = explainAt('app', 51);
  expect(entry.rule).toBe('container-exited');
  expect(causes.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['grace-expired', 'stop-signal', 'pod-deleted', 'action']),
  );
  expect(explain(trace, causes[0]!.id)!.effects).toContain(entry);
});

it('says what a wait is for and what ends it', () => {
  const { wait } = explainAt('app', 6);
  expect(wait!.blockers.map(({ container }) => container)).toEqual(['proxy']);
  expect(wait!.lasted).toBeGreaterThan(3);
  expect(wait!.endedBy).toMatchObject({ rule: 'probe-verdict', container: 'proxy' });
});

it('says whom a stopping sidecar waits for', () => {
  expect(explainAt('proxy', 40).wait!.blockers.map(({ container }) => container)).toEqual(['app']);
});

it('has no wait for a container at work', () => {
  expect(explainAt('app', 25).wait).toBeNull();
});

it('tells a crash loop in a few rounds and counts the rest', () => {
  const loop = play(CRASH_LOOP);
  const exits = keyMoments(loop, 0).filter(({ entry }) => entry.rule === 'container-exited');
  expect(exits).toHaveLength(3);
  expect(exits.length + exits[2]!.repeats).toBe(loop.pods[0]!.runs.filter((run) => run.exitCode !== null).length);
});

it('lists an assumption once for all replicas, and not what the user set', () => {
  expect(assumptionsOf(play(deployment(3)).pods)).toEqual(assumptionsOf(play(deployment(1)).pods));
  const texts = assumptionsOf(trace.pods).map(({ text }) => text);
  expect(texts).not.toEqual([]);
  expect(texts.join()).not.toContain('45');
});
