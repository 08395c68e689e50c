import { PROBE_TYPES, probeOf } from '../../../../scenario/model/containers.ts';
import type { Program } from '../../kernel/program.ts';
import { isApplet } from '../../programs/applets.ts';
import { everydayProgram } from '../../programs/index.ts';
import { setsAny } from '../lookup.ts';
import type { Plan } from '../plan.ts';
import type { Known } from '../profiles/known.ts';
import type { Step } from './steps.ts';

/** The shell's own commands, and tools that are never what a container is there for. */
const ERRAND =
  /^([:.]|alias|break|builtin|cd|command|continue|declare|disown|eval|exec|exit|export|getopts|hash|jobs|let|local|mapfile|popd|pushd|read|readarray|readonly|return|set|shift|shopt|source|trap|type|typeset|ulimit|umask|unset|wait|apk|apt|apt-get|yum|dnf|jq|yq|envsubst|curl|dig)$/;
const DAEMON = /^(crond|syslogd|klogd|inetd|ntpd|dnsd|telnetd|udhcpd|runsvdir|tcpsvd)$/;
/** Commands that keep a script going by themselves. */
const BLOCKING = /^(sleep|tail|httpd|nc|watch)$/;

function isOpaque({ image, standIn }: Plan, { name }: Step): boolean {
  if (name === standIn) return true;
  if (ERRAND.test(name) || everydayProgram(image, name) !== undefined) return false;
  return isApplet(name) ? DAEMON.test(name) : true;
}

/** Whether the manifest or the user says that the container does more than its script shows. */
function isExpected({ container, role, user }: Plan, later: Step[]): boolean {
  if (setsAny(user, 'runsFor', 'exitCode', 'startup', 'shutdown', 'ports', 'needs')) return true;
  if (role.isTask) return later.some(({ name, args }) => /quit|shutdown|kill/.test([name, ...args].join(' ')));
  return (
    Boolean(container.ports?.length) ||
    PROBE_TYPES.some((type) => probeOf(container, type) && !probeOf(container, type)?.exec)
  );
}

/**
 * Picks the commands that are the container's program: a known server, or an unknown program that the script ends
 * with. One from the middle is picked only when nothing else could do what is expected of the container.
 */
export function mainSteps(plan: Plan, describe: (step: Step) => Known | Program | undefined): Step[] {
  const { steps } = plan;
  const unknown: Step[] = [];
  const mains = steps.filter((step) => {
    const known = describe(step);
    if (known !== undefined || step.isCondition || !isOpaque(plan, step)) return typeof known === 'object';
    unknown.push(step);
    return step.isLast;
  });
  if (mains.length > 0) return mains;
  const background = unknown.findLast(({ isBackground }) => isBackground);
  if (background) return [background];
  const candidate = unknown.at(-1);
  if (!candidate) return [];
  const later = steps.slice(steps.indexOf(candidate) + 1);
  const isKeptGoing = later.some(({ name }) => BLOCKING.test(name)) || candidate.isInLoop;
  const isRespawned = candidate.isInLoop && !plan.role.isTask && Boolean(plan.container.ports?.length);
  return isRespawned || (!isKeptGoing && isExpected(plan, later)) ? [candidate] : [];
}
