import type { TracePod } from '../../trace/pod.ts';
import type { Trace } from '../../trace/trace.ts';
import { bySeverity, type Finding } from '../findings/finding.ts';
import type { Examined } from './fixes.ts';

/** Lines move and a fix may change the workload's kind, so findings are matched by what they say. */
function countLike({ id, container }: Finding, findings: Finding[]): number {
  return findings.filter((other) => other.id === id && other.container === container).length;
}

function failedShare({ traffic }: Trace): number | undefined {
  const total = (key: 'served' | 'failed'): number => traffic.reduce((sum, flow) => sum + flow[key], 0);
  return traffic.length > 0 ? total('failed') / (total('served') + total('failed') || 1) : undefined;
}

function completions({ jobs }: Trace): number {
  return Math.min(1, jobs.filter(({ outcome }) => outcome === 'Complete').length);
}

/** How many workloads have a pod that becomes Ready or succeeds. */
function successes({ pods }: Trace): number {
  const good = pods.filter(({ rows }) => rows.some(({ podReady, phase }) => podReady || phase === 'Succeeded'));
  return new Set(good.map(({ workload }) => workload)).size;
}

function droppedFields({ warnings }: Trace): number {
  return warnings.filter(({ code }) => code === 'field-dropped' || code === 'field-unknown').length;
}

/** The length of a run follows what happens in it, which moves the share of failed requests a little. */
const SHARE_NOISE = 0.05;

/**
 * Whether the finding is gone, the text is valid and nothing worse has come. A pod that gets further may show a
 * milder finding that it could not show before.
 */
export function isCured(finding: Finding, before: Examined, after: Examined): boolean {
  const [was, is] = [before.trace, after.trace];
  if (is.errors.length > 0 || droppedFields(is) > droppedFields(was)) return false;
  if (countLike(finding, after.findings) >= countLike(finding, before.findings)) return false;
  // A more patient probe may only have put the failure off until after the run's end.
  const passes = ({ probes }: TracePod): boolean =>
    probes.some(({ container, failure }) => container === finding.container && failure === null);
  if (finding.detail.probe && !is.pods.some(passes)) return false;
  const isWorse = (later: Finding): boolean =>
    later.severity !== 'note' &&
    bySeverity(later, finding) <= 0 &&
    countLike(
      later,
      before.findings.filter((earlier) => bySeverity(earlier, later) <= 0),
    ) === 0;
  return (
    !after.findings.some(isWorse) &&
    completions(is) >= completions(was) &&
    successes(is) >= successes(was) &&
    (failedShare(is) ?? 0) <= (failedShare(was) ?? 1) + SHARE_NOISE
  );
}
