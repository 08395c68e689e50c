import { ADDED_FIELDS } from './added-fields.ts';
import generated from './kubernetes.generated.json?raw';
import { scenarioSchema } from './scenario-schema.ts';

interface Generated {
  kinds: Record<string, string[]>;
  definitions: Record<string, { properties: Record<string, object> }>;
}

/** One schema for every document of the text, which picks a definition by `kind`. */
export function editorSchema(): object {
  const { kinds, definitions } = JSON.parse(generated) as Generated;
  for (const [name, fields] of Object.entries(ADDED_FIELDS)) {
    const properties = definitions[name]?.properties ?? {};
    for (const [field, schema] of Object.entries(fields)) properties[field] = { ...properties[field], ...schema };
  }
  const { $schema, title, ...Scenario } = scenarioSchema();
  const names = [...Object.values(kinds).flat(), 'Scenario'];
  return {
    $schema,
    type: 'object',
    properties: { apiVersion: { enum: [...Object.keys(kinds), 'podscope/v1'] }, kind: { enum: names } },
    allOf: names.map((kind) => ({
      if: { required: ['kind'], properties: { kind: { const: kind } } },
      then: { $ref: `#/definitions/${kind}` },
    })),
    definitions: { ...definitions, Scenario },
  };
}
