import { type Command, Option } from 'commander';
import { checkFile, openFile, openScenario } from '../check/check-file.ts';
import type { CheckOptions } from '../check/check-manifests.ts';
import { remarkLines, reportText, summaryText } from '../check/report-text.ts';
import type { Report } from '../check/report.ts';
import { sarifOf } from '../check/sarif.ts';
import type { Host } from '../host.ts';
import { withReadOptions } from '../options.ts';
import { REFUSED } from '../refusal.ts';
import { printableJson } from '../text/printable.ts';

interface Flags extends CheckOptions {
  json?: true;
  sarif?: true;
  scenario?: string;
}

const FAILED = 1;

export function addCheck(program: Command, host: Host): void {
  withReadOptions(program.command('check'))
    .description('report findings and judge expectations; exits 1 for an error or an unmet expectation')
    .argument('<files...>', 'manifests, each file played on its own; - for standard input')
    .option('--scenario <file>', 'play every file with the Scenario in this one')
    .option('--margins', 'also search for how slow a start, a stop or routing may be')
    .option('--json', 'print the results as JSON')
    .addOption(new Option('--sarif', 'print the results as SARIF 2.1.0').conflicts('json'))
    .action((files: string[], flags: Flags) => check(files, flags, host));
}

async function check(files: string[], { json, sarif, scenario, ...options }: Flags, host: Host): Promise<void> {
  const reports = excuseBystanders(await checkAll([...new Set(files)], scenario, options, host));
  const all = <Key extends keyof Report>(key: Key): unknown[] =>
    reports.flatMap((report): unknown => report[key] ?? []);

  for (const report of reports) {
    host.err(remarkLines({ ...host, colour: false }, [...report.warnings, ...report.errors]));
    if (!json && !sarif) host.out(reportText(host, report));
  }
  if (sarif) host.out(printableJson(sarifOf(reports)));
  else if (json) {
    const keys = ['findings', 'expectations', 'margins', 'errors', 'warnings'] as const;
    host.out(printableJson(Object.fromEntries(keys.map((key) => [key, all(key)]))));
  } else host.out(summaryText(reports));

  if (reports.some(({ errors }) => errors.length > 0)) host.exitCode = REFUSED;
  else if (reports.some(({ findings }) => findings.some(({ severity }) => severity === 'error')))
    host.exitCode = FAILED;
}

async function checkAll(
  paths: string[],
  scenarioPath: string | undefined,
  options: CheckOptions,
  host: Host,
): Promise<Report[]> {
  const scenario = scenarioPath === undefined ? undefined : await openScenario(scenarioPath, host);
  if (scenario && 'errors' in scenario) return [scenario];
  const reports: Report[] = [];
  for (const path of paths) {
    const file = await openFile(path, host);
    reports.push('errors' in file ? file : checkFile(file, scenario, options));
  }
  return reports;
}

/** `check *.yaml` also meets ConfigMaps and the like. They are at fault only when no file has a workload. */
function excuseBystanders(reports: Report[]): Report[] {
  if (reports.every(({ hasNoWorkload }) => hasNoWorkload)) return reports;
  return reports.map((report) => {
    const [first] = report.errors;
    if (!report.hasNoWorkload || !first) return report;
    const message = 'Skipped, since nothing in it makes pods.';
    return { ...report, errors: [], warnings: [{ ...first, severity: 'note', message }] };
  });
}
