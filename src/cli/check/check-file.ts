import { isWorkshop } from '../../analysis/workshop/is-workshop.ts';
import type { ReadOptions } from '../../scenario/model/scenario.ts';
import type { Host } from '../host.ts';
import { displayName, readInput } from '../input.ts';
import { Refusal } from '../refusal.ts';
import { checkManifests } from './check-manifests.ts';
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

/** Chooses how a file is checked, by what it holds. */
export function checkFile(file: InputFile, scenario: InputFile | undefined, options: ReadOptions): Report {
  if (isWorkshop(file.text)) return checkWorkshop(file);
  return checkManifests(sourceOf(file, scenario), options);
}
