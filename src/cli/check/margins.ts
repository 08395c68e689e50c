import type { Margin } from '../../analysis/margins/margin.ts';
import { marginsOf } from '../../analysis/margins/margins.ts';
import { LimitExceeded } from '../../engine/context.ts';
import type { Scenario } from '../../scenario/model/scenario.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Place, Report } from './report.ts';
import type { Source } from './source.ts';

export type PlacedMargin = Omit<Margin, 'failing'> & Place & { workload: string };

/** Adds the margins of every workload, each at the line of its container. */
export function addMargins(report: Report, scenario: Scenario, trace: Trace, { place }: Source): void {
  for (const { reference: workload, source } of trace.workloads) {
    const containers = trace.pods.find((pod) => pod.workload === workload)?.containers;
    try {
      for (const { failing, ...margin } of marginsOf(scenario, workload)) {
        const range = containers?.find(({ name }) => name === margin.container)?.source ?? source;
        report.margins.push({ workload, ...margin, ...place(range) });
      }
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      const message = `The search for the margins of ${workload} stopped: ${error.message}`;
      report.warnings.push({ id: 'input', severity: 'warning', ...place(source), message });
    }
  }
}
