import { simulateRead } from '../../engine/simulate.ts';
import type { Scenario } from '../../scenario/model/scenario.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Trace } from '../../trace/trace.ts';
import { expectationsIn } from '../expectations/expectations.ts';
import { findingsIn } from '../findings/findings.ts';
import type { FindingId } from '../findings/ids.ts';
import type { Lesson } from './lesson.ts';
import { type Tampering, tamperingInRun, tamperingInText } from './tampering.ts';

/** A repair that wins a race by luck should not pass. */
const SEEDS = 5;

export interface Goal {
  name: string;
  met: boolean;
  /** What was measured. */
  message: string;
}

export interface Grade {
  passed: boolean;
  /** Why the text does not run. Then there are no goals. */
  errors: Diagnostic[];
  /** The lesson's own, whatever the text has made of them. */
  goals: Goal[];
  tampering: Tampering[];
  findings: FindingId[];
}

/** What of a lesson decides a grade. The solution does not. */
export type Exercise = Pick<Lesson, 'start' | 'unlock'>;

interface Run {
  scenario: Scenario | null;
  trace: Trace;
}

/** Plays the lesson's start once, and gives the function that grades a learner's text. */
export function graderFor({ start, unlock }: Exercise): (text: string) => Grade {
  const premise = run(start);
  const isLocked = ({ lock }: Tampering): boolean => !unlock.includes(lock);

  return (text) => {
    const attempt = text === start ? premise : run(text);
    if (!premise.scenario) return refused(premise.trace.errors);
    if (!attempt.scenario) return refused(attempt.trace.errors);

    const inText = tamperingInText(premise.scenario, attempt.scenario).filter(isLocked);
    // A run would echo what the text has shown already.
    const tampering =
      inText.length > 0 ? inText : tamperingInRun(premise.trace, attempt.trace, premise.scenario).filter(isLocked);
    const { expect } = premise.scenario.settings;
    let { goals, findings } = judge(attempt.scenario, attempt.trace, expect);
    const isPassing = (): boolean => tampering.length === 0 && goals.length > 0 && goals.every(({ met }) => met);

    for (let step = 1; step < SEEDS && isPassing(); step++) {
      const seed = attempt.trace.seed + step;
      const { scenario, trace } = run(text, seed);
      if (!scenario) return refused(trace.errors);
      const other = judge(scenario, trace, expect);
      if (other.goals.every(({ met }) => met)) continue;
      findings = [...findings, ...other.findings];
      goals = other.goals.map((goal, index) =>
        goal.met
          ? (goals[index] ?? goal)
          : {
              ...goal,
              message: `It holds in the run shown, but not when the timing differs a little (seed ${seed}): ${goal.message}`,
            },
      );
    }
    return { passed: isPassing(), errors: [], goals, tampering: distinct(tampering), findings };
  };
}

function run(text: string, seed?: number): Run {
  const read = readScenario(text, { seed });
  const trace = simulateRead(read);
  return { scenario: trace.errors.length > 0 ? null : read.scenario, trace };
}

function judge(
  scenario: Scenario,
  trace: Trace,
  expect: Scenario['settings']['expect'],
): Pick<Grade, 'goals' | 'findings'> {
  const read = { scenario, errors: [], warnings: trace.warnings };
  const findings = findingsIn(read, trace);
  const results = expectationsIn({ ...scenario, settings: { ...scenario.settings, expect } }, trace, findings);
  return {
    goals: results.map(({ name, met, message }) => ({ name, met, message })),
    findings: findings.map(({ id }) => id),
  };
}

function refused(errors: Diagnostic[]): Grade {
  return { passed: false, errors, goals: [], tampering: [], findings: [] };
}

function distinct(tampering: Tampering[]): Tampering[] {
  return [...new Map(tampering.map((each) => [each.message, each])).values()];
}
