import { simulateRead } from '../../engine/simulate.ts';
import { type Claim, claimsOf, type Expectation } from '../../scenario/format/expectations.ts';
import { resolveReference } from '../../scenario/format/references.ts';
import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { Scenario } from '../../scenario/model/scenario.ts';
import { pathTo, type SourceRange } from '../../scenario/model/source.ts';
import { readScenario } from '../../scenario/read.ts';
import { didYouMean } from '../../scenario/suggest.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Finding } from '../findings/finding.ts';
import { findingsIn } from '../findings/findings.ts';
import { describeExpectation } from './describe.ts';
import { noFinding } from './no-finding.ts';
import { firstContainer, startOrder, stopOrder } from './order.ts';
import { goneWithin, jobEnds, noFailedRequests, readyWithin } from './pod-life.ts';
import { exitsWith, logsLine, maxRestarts, noOomKill, noSigkill } from './runs.ts';
import { hasPhase, isReady, requests, runsImage } from './state.ts';
import { type Evidence, type Stated, unmet, type Verdict } from './verdict.ts';

/** How one item of `expect` fared. It is plain JSON. */
export interface ExpectationResult extends Verdict {
  /** Its `name`, or else what it says in words. */
  name: string;
  /** The time of `entry`. */
  at: number | null;
  source: SourceRange;
}

const JUDGES: { [Name in Claim]: (expected: Stated<Name>, evidence: Evidence) => Verdict } = {
  readyWithin,
  ready: isReady,
  phase: hasPhase,
  goneWithin,
  job: jobEnds,
  maxRestarts,
  noSigkill,
  noOomKill,
  noFailedRequests,
  starts: startOrder,
  stops: stopOrder,
  exitCode: exitsWith,
  logs: logsLine,
  firstContainer,
  image: runsImage,
  request: requests,
  noFinding,
};

/** Plays a text and judges its expectations. A text that is refused has none. */
export function expectationsOf(text: string, options: ReadOptions = {}): ExpectationResult[] {
  const read = readScenario(text, options);
  if (!read.scenario?.settings.expect) return [];
  const trace = simulateRead(read);
  return expectationsIn(read.scenario, trace, findingsIn(read, trace));
}

/** `expectationsOf` for a scenario that has been played already. */
export function expectationsIn(scenario: Scenario, trace: Trace, findings: readonly Finding[]): ExpectationResult[] {
  return (scenario.settings.expect ?? []).map((expected, index) => {
    const verdict = judge(expected, scenario, trace, findings);
    return {
      name: expected.name ?? describeExpectation(expected),
      ...verdict,
      at: trace.entries[verdict.entry ?? -1]?.at ?? null,
      source: scenario.locate(pathTo(scenario.settingsPath ?? [0], 'expect', index)),
    };
  });
}

/** What never happened shows nothing, so it meets no expectation. */
function judge(expected: Expectation, scenario: Scenario, trace: Trace, findings: readonly Finding[]): Verdict {
  const target = expected.target && resolveReference(expected.target, scenario.manifests);
  const pods = trace.pods.filter(({ name, workload }) => !target || target === workload || target === `pod/${name}`);
  if (pods.length === 0) {
    if (!target || trace.workloadNames.includes(target))
      return unmet(`No pod${target ? ` of ${target}` : ''} is created.`);
    return unmet(`There is no ${target}.${didYouMean(target, trace.workloadNames)}`);
  }
  const names = [...new Set(pods.flatMap(({ containers }) => containers.map(({ name }) => name)))];
  const { container, starts, stops, before, after } = expected;
  const unknown = [container, starts, stops, before, after].find((name) => name && !names.includes(name));
  if (unknown) return unmet(`No container is named ${unknown}.${didYouMean(unknown, names)}`);
  if ((starts ?? stops ?? null) === (before ?? after)) return unmet('A container cannot come before itself.');
  const decide = JUDGES[claimsOf(expected)[0] as Claim] as (expected: Expectation, evidence: Evidence) => Verdict;
  return decide(expected, { trace, pods, findings });
}
