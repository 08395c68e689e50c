import { SEVERITIES, type Severity } from '../../analysis/findings/finding.ts';
import { counted } from '../../trace/wording.ts';
import { printable } from '../text/printable.ts';
import { type Ink, paint, type Screen } from '../text/style.ts';
import type { Place, Remark, Report } from './report.ts';

const INKS: Record<Severity, Ink> = { error: 'red', warning: 'yellow', note: 'cyan' };

/** One line each, led by `file:line:column`, which editors and CI systems turn into links. */
function lineAt({ file, line, column }: Place, label: string, text: string): string {
  return `${printable(file)}:${line}:${column}: ${label}: ${printable(text)}\n`;
}

export function remarkLines(screen: Screen, remarks: Remark[]): string {
  return remarks
    .map((remark) => {
      const { id, severity, message, assumption } = remark;
      const text = [message, assumption, id !== 'input' && `[${id}]`].filter(Boolean).join(' ');
      return lineAt(remark, paint(screen, INKS[severity], severity), text);
    })
    .join('');
}

export function reportText(screen: Screen, { findings, expectations, margins }: Report): string {
  const passed = expectations
    .filter(({ met }) => met)
    .map((result) => lineAt(result, paint(screen, 'green', 'met'), `${result.name}. ${result.message}`));
  const measured = margins.map((margin) => {
    const { workload, container, text, beyond, isExceeded } = margin;
    const label = paint(screen, isExceeded ? 'yellow' : 'blue', isExceeded ? 'margin exceeded' : 'margin');
    return lineAt(margin, label, `${workload}${container ? `/${container}` : ''}: ${text}. ${beyond ?? ''}`.trim());
  });
  return [...measured, ...passed].join('') + remarkLines(screen, findings);
}

export function summaryText(reports: Report[]): string {
  const findings = reports.flatMap((report) => report.findings).filter(({ id }) => id !== 'expectation');
  const expectations = reports.flatMap((report) => report.expectations);
  const refused = reports.filter(({ errors }) => errors.length > 0).length;
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? counted(length, severity) : [];
  });
  const parts = [
    refused > 0 && `${refused} refused`,
    refused < reports.length && (counts.join(', ') || 'no findings'),
    expectations.length > 0 &&
      `${expectations.filter(({ met }) => met).length} of ${counted(expectations.length, 'expectation')} met`,
  ];
  return `${counted(reports.length, 'file')}: ${parts.filter(Boolean).join('; ')}.\n`;
}
