import { isWorkshop } from '../../analysis/workshop/is-workshop.ts';
import { getSetting } from '../../scenario/edits/get-setting.ts';
import type { Host } from '../host.ts';
import { displayName, readInput } from '../input.ts';
import { Refusal } from '../refusal.ts';
import { checkManifests, type CheckOptions } from './check-manifests.ts';
import { checkWorkshop } from './check-workshop.ts';
import { refusedReport, type Report } from './report.ts';
import { type InputFile, sourceOf } from './source.ts';

/** The file, or the report that says why it cannot be read. */
export async function openFile(path: string, host: Host): Promise<InputFile | Report> {
  const name = displayName(path);
  try {
    return { name, text: await readInput(path, host) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refusedReport(name, error.message);
  }
}

/** A file that is given as the Scenario and holds none would pass every check unasked. */
export async function openScenario(path: string, host: Host): Promise<InputFile | Report> {
  const file = await openFile(path, host);
  if ('errors' in file || getSetting(file.text, 'kind') !== undefined) return file;
  const report = checkManifests(sourceOf(file), {});
  const isBroken = report.errors.length > 0 && !report.hasNoWorkload;
  return isBroken ? report : refusedReport(file.name, 'This file holds no Scenario document.');
}

/** Chooses how a file is checked, by what it holds. */
export function checkFile(file: InputFile, scenario: InputFile | undefined, options: CheckOptions): Report {
  if (isWorkshop(file.text)) return checkWorkshop(file);
  return checkManifests(sourceOf(file, scenario), options);
}
