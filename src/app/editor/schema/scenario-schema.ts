import * as z from 'zod/mini';
import { settings } from '../../../scenario/format/settings.ts';
import { GATES, VERSIONS } from '../../../scenario/versions.ts';

/** The JSON Schema of the Scenario document, for the editor and for the site's `scenario.schema.json`. */
export function scenarioSchema(): z.core.JSONSchema.BaseSchema {
  const schema = z.toJSONSchema(settings, { io: 'input', target: 'draft-7' });
  const { kubernetes, featureGates } = schema.properties ?? {};
  const gates = Object.fromEntries(Object.keys(GATES).map((gate) => [gate, { type: 'boolean' }]));
  // The reader checks these two itself, to give better messages than the format could.
  Object.assign(kubernetes as object, { enum: VERSIONS });
  Object.assign(featureGates as object, { properties: gates });
  return { title: 'Podscope Scenario', ...schema };
}
