import { readWorkshop } from '../../analysis/workshop/read-workshop.ts';
import { placedFaultsOf } from '../../analysis/workshop/validate.ts';
import { describeDiagnostic } from '../../scenario/model/describe-diagnostic.ts';
import type { Diagnostic } from '../../scenario/model/source.ts';
import { emptyReport, type Remark, type Report } from './report.ts';
import { type InputFile, sourceOf } from './source.ts';

/** Each lesson counts as an expectation: that its start fails and its repairs pass. */
export function checkWorkshop(file: InputFile): Report {
  const { place } = sourceOf(file);
  const { workshop, errors, locate } = readWorkshop(file.text);
  const remarks = (id: string, diagnostics: Diagnostic[]): Remark[] =>
    diagnostics.map((each) => ({ id, severity: 'error', ...place(each), message: describeDiagnostic(each) }));

  const report = { ...emptyReport(file.name), errors: remarks('input', errors) };
  workshop?.lessons.forEach((lesson, index) => {
    const faults = placedFaultsOf(lesson, index, locate);
    report.findings.push(...remarks('lesson', faults));
    report.expectations.push({
      name: `Lesson ${lesson.id}`,
      met: faults.length === 0,
      message: faults[0]?.message ?? 'Its start fails, and its solution passes.',
      at: null,
      ...place(locate(['lessons', index])),
    });
  });
  return report;
}
