import { assemble } from './assemble.ts';
import { parseDocuments } from './input/documents.ts';
import { recogniseForeignText, recogniseTemplate } from './input/foreign-text.ts';
import { Locator } from './input/locator.ts';
import { type Remark, TextRefusal } from './input/refusal.ts';
import { LIMITS } from './limits.ts';
import type { ReadOptions } from './model/read-options.ts';
import type { ReadResult } from './model/scenario.ts';
import type { Diagnostic, Problem, Problems } from './model/source.ts';

/** Reads manifests and at most one Scenario document. It never throws: whatever is wrong comes back in `errors`. */
export function readScenario(text: string, options: ReadOptions = {}): ReadResult {
  try {
    return read(text, options);
  } catch (error) {
    if (!(error instanceof TextRefusal)) throw error;
    const { remark } = error;
    return refusal(
      text,
      (remark.code ? remark : (recogniseTemplate(text, remark.start) ?? recogniseForeignText(text))) ?? remark,
    );
  }
}

function read(text: string, options: ReadOptions): ReadResult {
  const { documents, warnings } = parseDocuments(text);
  const problems: Problems = { errors: [], warnings: [] };
  const scenario = assemble(documents, options, problems);
  const foreign = problems.errors.some(({ code }) => code === 'no-workload') && recogniseForeignText(text);
  if (foreign) return refusal(text, foreign);
  const locator = new Locator(text, documents);
  const place = (problem: Problem | Remark): Diagnostic => {
    if (!('path' in problem)) return placeRemark(problem, locator);
    const { path, ...rest } = problem;
    return { ...rest, ...locator.headline(path) };
  };
  return {
    scenario: scenario && problems.errors.length === 0 ? { ...scenario, locate: (path) => locator.locate(path) } : null,
    errors: problems.errors.slice(0, LIMITS.diagnostics).map(place),
    warnings: [...warnings, ...problems.warnings].slice(0, LIMITS.diagnostics).map(place),
  };
}

function refusal(text: string, remark: Remark): ReadResult {
  return { scenario: null, errors: [placeRemark(remark, new Locator(text))], warnings: [] };
}

function placeRemark({ start, end, ...remark }: Remark, locator: Locator): Diagnostic {
  return { field: null, ...remark, ...locator.rangeOf({ start, end }) };
}
