import { isScalar } from 'yaml';
import { admitManifest } from './admit.ts';
import { Field } from './api/field.ts';
import { chooseFeatures } from './format/choose-features.ts';
import { isScenarioDocument, readSettings, SCENARIO_HEADER } from './format/read-settings.ts';
import type { Settings } from './format/settings.ts';
import { objectsOf, parseDocuments, type SourceDocument, type SourceObject } from './input/documents.ts';
import { recogniseForeignText } from './input/foreign-text.ts';
import { Locator } from './input/locator.ts';
import { nearestEntry } from './input/nodes.ts';
import { type Remark, TextRefusal } from './input/refusal.ts';
import { isWorkload, type ReadOptions, type ReadResult, referenceTo, type Scenario } from './model/scenario.ts';
import { type Diagnostic, pathTo, type Problem, type Problems } from './model/source.ts';
import { isPlain, type Plain } from './plain.ts';

/** Reads manifests and at most one Scenario document. It never throws: whatever is wrong comes back in `errors`. */
export function readScenario(text: string, options: ReadOptions = {}): ReadResult {
  let parsed: ReturnType<typeof parseDocuments>;
  try {
    parsed = parseDocuments(text);
  } catch (error) {
    if (!(error instanceof TextRefusal)) throw error;
    return refusal(text, (error.remark.code ? undefined : recogniseForeignText(text)) ?? error.remark);
  }
  const locator = new Locator(text, parsed.documents);
  const problems: Problems = { errors: [], warnings: [] };
  const scenario = assemble(parsed.documents, options, problems);
  const place = ({ path, ...problem }: Problem): Diagnostic => ({ ...problem, ...locator.headline(path) });
  return {
    scenario: scenario && problems.errors.length === 0 ? { ...scenario, locate: (path) => locator.locate(path) } : null,
    errors: problems.errors.map(place),
    warnings: [...parsed.warnings.map((remark) => placeRemark(remark, locator)), ...problems.warnings.map(place)],
  };
}

function assemble(
  documents: SourceDocument[],
  options: ReadOptions,
  problems: Problems,
): Omit<Scenario, 'locate'> | undefined {
  const objects = objectsOf(documents);
  const source = objects.find(({ value }) => isScenarioDocument(value));
  const field = new Field(source?.path ?? [0], problems);
  const written = source ? readSettingsAt(source, documents, field) : SCENARIO_HEADER;
  const features = written && chooseFeatures(written, options.kubernetes, field);
  if (!features) return undefined;
  const settings: Settings = {
    ...written,
    kubernetes: features.version,
    seed: options.seed ?? (written as Settings).seed ?? 1,
  };
  const manifests = objects.flatMap(({ value, path }) => {
    if (!isPlain(value) || isScenarioDocument(value)) return [];
    const { manifest, errors, warnings } = admitManifest(value, path, features, settings.proposals ?? []);
    problems.errors.push(...errors);
    problems.warnings.push(...warnings);
    return manifest ?? [];
  });
  const picked = options.workload ?? settings.workload;
  return {
    settings,
    settingsPath: source?.path ?? null,
    features,
    actions: (settings.actions ?? []).map((action, index) => ({
      ...action,
      path: pathTo(field.path, 'actions', index),
    })),
    manifests: manifests.filter((manifest) => !picked || !isWorkload(manifest) || referenceTo(manifest) === picked),
    workloadNames: manifests.filter(isWorkload).map(referenceTo),
  };
}

function readSettingsAt(
  { value, path: [index, ...base] }: SourceObject,
  documents: SourceDocument[],
  field: Field,
): Settings | undefined {
  return readSettings(value as Plain, field, (keys) => {
    const node = nearestEntry(documents[index] as SourceDocument, [...base, ...keys]).value;
    return isScalar(node) ? node.source : undefined;
  });
}

function refusal(text: string, remark: Remark): ReadResult {
  return { scenario: null, errors: [placeRemark(remark, new Locator(text))], warnings: [] };
}

function placeRemark({ start, end, ...remark }: Remark, locator: Locator): Diagnostic {
  return { field: null, ...remark, ...locator.rangeOf({ start, end }) };
}
