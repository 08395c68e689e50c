import { expectationsIn } from '../../analysis/expectations/expectations.ts';
import type { Severity } from '../../analysis/findings/finding.ts';
import { findingsIn } from '../../analysis/findings/findings.ts';
import { simulateRead } from '../../engine/simulate.ts';
import { getSetting } from '../../scenario/edits/get-setting.ts';
import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import type { ReadOptions } from '../../scenario/model/read-options.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import { readScenario } from '../../scenario/read.ts';
import { addMargins } from './margins.ts';
import { emptyReport, type Remark, type Report } from './report.ts';
import type { Source } from './source.ts';

export interface CheckOptions extends ReadOptions {
  margins?: true;
}

export function checkManifests(source: Source, options: CheckOptions): Report {
  const { name, text, place } = source;
  const read = readScenario(text, options);
  const trace = simulateRead(read);
  const remarks = (severity: Severity, diagnostics: Diagnostic[]): Remark[] =>
    diagnostics.map((each) => ({ id: 'input', severity, ...place(each), message: describeDiagnostic(each) }));
  if (!read.scenario || trace.errors.length > 0) {
    return {
      ...emptyReport(name),
      errors: remarks('error', trace.errors),
      warnings: remarks('warning', trace.warnings),
      // Skipping a file's own expectations would pass them unjudged.
      hasNoWorkload:
        trace.errors.every(({ code }) => code === 'no-workload') &&
        getSetting(source.manifests, 'expect') === undefined,
    };
  }

  const findings = findingsIn(read, trace);
  const results = expectationsIn(read.scenario, trace, findings);
  const isFinding = ({ code, line }: Diagnostic): boolean =>
    findings.some(({ id, source }) => id === code && source.line === line);
  const report: Report = {
    ...emptyReport(name),
    findings: [
      ...results
        .filter(({ met }) => !met)
        .map(({ name, message, at, source }): Remark => {
          return {
            id: 'expectation',
            severity: 'error',
            ...place(source),
            message: `${name}: not met. ${message}`,
            at,
          };
        }),
      ...findings.map(({ id, severity, source, message, assumption, at, workload, container }) => {
        return { id, severity, ...place(source), message, assumption, at, workload, container };
      }),
    ],
    expectations: results.map(({ name, met, message, at, source }) => ({ name, met, message, at, ...place(source) })),
    warnings: remarks(
      'warning',
      trace.warnings.filter((warning) => !isFinding(warning)),
    ),
  };
  if (options.margins) addMargins(report, read.scenario, trace, source);
  return report;
}
