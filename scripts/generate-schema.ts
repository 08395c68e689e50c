// Writes the editor's schema of Kubernetes objects from the declarations of kubernetes-models.
// Run `npx tsx scripts/generate-schema.ts` after upgrading that package.
import { writeFileSync } from 'node:fs';
import ts from 'typescript';

const OUTPUT = 'src/app/editor/schema/kubernetes.generated.json';
const KINDS = {
  v1: ['Pod', 'Service', 'ConfigMap', 'Secret', 'Namespace', 'ReplicationController'],
  'apps/v1': ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'],
  'batch/v1': ['Job', 'CronJob'],
  'policy/v1': ['PodDisruptionBudget'],
};
/** Written by the server, so never worth suggesting. */
const SERVER_FIELDS = new Set(['status', 'managedFields', 'uid', 'resourceVersion', 'selfLink', 'generation']);

const roots = Object.entries(KINDS).flatMap(([group, kinds]) =>
  kinds.map((kind) => ({ kind, file: `node_modules/kubernetes-models/${group}/${kind}.d.ts` })),
);
const program = ts.createProgram(
  roots.map(({ file }) => file),
  { strict: true, module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();
const definitions: Record<string, object> = {};

function schemaOf(type: ts.Type): object {
  if (type.flags & ts.TypeFlags.BooleanLike) return { type: 'boolean' };
  if (type.flags & ts.TypeFlags.Number) return { type: 'integer' };
  if (type.flags & ts.TypeFlags.String) return { type: 'string' };
  const members = type.isUnion() ? type.types : [type];
  if (members.every((member) => member.isStringLiteral())) return { enum: members.map(({ value }) => value) };
  if (type.isUnion()) return { type: ['string', 'number'] };
  if (checker.isArrayType(type)) return { type: 'array', items: schemaOf(type.getNumberIndexType() as ts.Type) };
  const values = type.getStringIndexType();
  if (values) return { type: 'object', additionalProperties: schemaOf(values) };
  return type.symbol ? { $ref: `#/definitions/${define(type)}` } : {};
}

function define(type: ts.Type): string {
  const name = type.symbol.name.slice(1);
  if (name in definitions) return name;
  const properties: Record<string, object> = {};
  definitions[name] = { type: 'object', properties };
  for (const property of type.getProperties().filter(({ name }) => !SERVER_FIELDS.has(name))) {
    properties[property.name] = {
      ...schemaOf(checker.getNonNullableType(checker.getTypeOfSymbol(property))),
      description: ts.displayPartsToString(property.getDocumentationComment(checker)),
    };
  }
  return name;
}

for (const { kind, file } of roots) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
  define(checker.getDeclaredTypeOfSymbol(checker.tryGetMemberInModuleExports(`I${kind}`, module) as ts.Symbol));
}
writeFileSync(OUTPUT, `${JSON.stringify({ kinds: KINDS, definitions })}\n`);
