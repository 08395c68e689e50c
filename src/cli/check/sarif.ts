import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { FINDING_TITLES } from '../../analysis/findings/ids.ts';
import type { Remark, Report } from './report.ts';

const TITLES: Record<string, string> = {
  ...FINDING_TITLES,
  expectation: 'An expectation is not met',
  lesson: 'A lesson of a workshop cannot be given',
  input: 'The input is refused, or part of it is ignored',
};

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
}

function resultOf(remark: Remark, ruleIndex: number): object {
  const { id, severity, message, assumption, file, line, column, endLine, endColumn } = remark;
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return {
    ruleId: id,
    ruleIndex,
    level: severity,
    message: { text: assumption ? `${message} ${assumption}` : message },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
  };
}

/** SARIF 2.1.0, which code-scanning services read. */
export function sarifOf(reports: Report[]): object {
  const remarks = reports.flatMap(({ errors, findings, warnings }) => [...errors, ...findings, ...warnings]);
  const ids = [...new Set(remarks.map(({ id }) => id))];
  const rules = ids.map((id) => ({ id, shortDescription: { text: TITLES[id] ?? id } }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Podscope', version, rules } },
        columnKind: 'utf16CodeUnits',
        invocations: [{ executionSuccessful: reports.every(({ errors }) => errors.length === 0) }],
        results: remarks.map((remark) => resultOf(remark, ids.indexOf(remark.id))),
      },
    ],
  };
}
