import { stringify } from 'yaml';

const indented = (text: string) => text.replace(/^(?=.)/gm, '    ');
const yaml = (object: unknown) => stringify(object, { version: '1.1', aliasDuplicateObjects: false });

/** The ways in which one object reaches the reader. */
export const FORMS: Record<string, (object: object) => string> = {
  block: yaml,
  'unindented lists': (object) => stringify(object, { version: '1.1', indentSeq: false, aliasDuplicateObjects: false }),
  commented: (object) => yaml(object).replace(/^( *)(\w+:(?: \w+)?)$/gm, '$1$2 # note'),
  'no final newline': (object) => yaml(object).trimEnd(),
  flow: (object) => stringify(object, { version: '1.1', collectionStyle: 'flow', aliasDuplicateObjects: false }),
  KYAML: (object) =>
    `---\n${JSON.stringify(object, null, 2)
      .replace(/^( *)"(\w+)":/gm, '$1$2:')
      .replace(/([^,{[])\n/g, '$1,\n')}\n`,
  JSON: (object) => JSON.stringify(object, null, 2),
  'JSON with tabs': (object) => JSON.stringify(object, null, '\t'),
  'compact JSON': (object) => JSON.stringify(object),
  CRLF: (object) => yaml(object).replaceAll('\n', '\r\n'),
  BOM: (object) => `\uFEFF${yaml(object)}`,
  'non-breaking spaces': (object) => yaml(object).replace(/^ +/gm, (spaces) => '\u00A0'.repeat(spaces.length)),
  indented: (object) => indented(`---\n${yaml(object)}---\n`),
  'indented but for the first line': (object) => indented(yaml(object)).trimStart(),
  fenced: (object) => `Try this:\n\n\`\`\`yaml\n${yaml(object)}\`\`\`\n\nThen: wait.\n`,
  'fenced in a list': (object) => `1. Apply:\n${indented(`\`\`\`yaml\n${yaml(object)}\`\`\`\n`)}2. Wait.`,
  'here-document': (object) => `kubectl apply -f - <<'EOF'\n${yaml(object)}EOF\nkubectl get pods\n`,
  'fenced here-document': (object) => `\`\`\`sh\ncat <<EOF | kubectl apply -f -\n${yaml(object)}EOF\n\`\`\`\n`,
  'after a prompt': (object) => `$ kubectl get pod demo -o yaml\n${yaml(object)}`,
  List: (object) => yaml({ apiVersion: 'v1', kind: 'List', items: [object] }),
};
