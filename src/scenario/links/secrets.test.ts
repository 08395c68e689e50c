import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from '../read.ts';
import { findSecrets, stripSecrets } from './secrets.ts';

const pod = (container: string) => `apiVersion: v1
kind: Pod
metadata: {name: demo}
spec:
  containers:
  - name: app # stays
    image: example/app:1
    ${container}
`;
const env = (name: string, value: string) => pod(`env:\n    - name: ${name}\n      value: ${value}`);
const object = (kind: string, body: string) =>
  `apiVersion: v1\nkind: ${kind}\nmetadata: {name: s}\n${body}\n---\n${pod('')}`;
const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, stringData: { a: 'hunter22' } };
const json = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'demo' },
  spec: { containers: [{ name: 'app', image: 'example/app:1' }] },
};

test.each([
  ['an env password', env('DB_PASSWORD', 'hunter22')],
  ['an env key in flow style', pod('env: [{value: "hunter22", name: STRIPE_KEY}]')],
  ['a block scalar', env('API_TOKEN', '|\n        hunter22\n        more\n    tty: true')],
  ['an alias', pod('args: [&pw hunter22]\n    env: [{name: PASSWORD, value: *pw}]')],
  ['a URL', env('DATABASE_URL', 'postgres://app:hunter22@db/shop')],
  ['a flag', pod('args: ["--db-password=hunter22", --verbose]')],
  ['a header', pod(`args: ["Authorization: Bearer hunter22hunter22"]`)],
  ['a comment', pod('# token=hunter22')],
  [
    'a private key',
    env(
      'PEM',
      '|\n        -----BEGIN PRIVATE KEY-----\n        hunter22\n        AbC=\n        -----END PRIVATE KEY-----',
    ),
  ],
  ["a Secret's data", object('Secret', 'data: {a: hunter22}')],
  ["a Secret's stringData", object('Secret', 'stringData:\n  a: hunter22')],
  ['a ConfigMap', object('ConfigMap', 'data: {admin-password: hunter22}')],
  ['a List in JSON', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [secret, json] }, null, 2)],
  ['a Markdown fence', `Look:\n\`\`\`yaml\n${env('DB_PASSWORD', 'hunter22')}\`\`\`\n`],
  ['CRLF', env('DB_PASSWORD', 'hunter22').replaceAll('\n', '\r\n')],
  [
    "kubectl's copy of the object",
    pod('').replace(
      '{name: demo}',
      `\n  name: demo\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      ${JSON.stringify(secret)}`,
    ),
  ],
])('a secret in %s is stripped, and the text still runs', (_, text) => {
  expect(findSecrets(text)).toHaveLength(1);
  const stripped = stripSecrets(text);
  expect(stripped).not.toContain('hunter22');
  expect(findSecrets(stripped)).toEqual([]);
  expect(readScenario(stripped).errors).toEqual([]);
});

test('a secret is named by its line and key, and nothing else changes', () => {
  const text = env('DB_PASSWORD', 'hunter22');
  expect(findSecrets(text)).toMatchObject([{ line: 10, what: 'env DB_PASSWORD' }]);
  expect(stripSecrets(text)).toBe(env('DB_PASSWORD', '"REDACTED"'));
});

test('a secret is found in a text that is broken', () => {
  expect(stripSecrets(`${env('DB_PASSWORD', 'hunter22')}  oops: [`)).not.toContain('hunter22');
});

test.each([
  env('LOG_LEVEL', 'debug'),
  env('TOKEN_TTL', '"3600"'),
  env('DB_PASSWORD_FILE', '/run/secrets/db'),
  env('GOOGLE_APPLICATION_CREDENTIALS', '/var/secrets/key.json'),
  env('DB_PASSWORD', '$(OTHER)'),
  env('DATABASE_URL', 'postgres://app:$(DB_PASSWORD)@db:5432/shop'),
  pod('env: [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}]'),
  pod('args: [--token=$TOKEN]'),
])('harmless values raise no alarm (%#)', (text) => {
  expect(findSecrets(text)).toEqual([]);
});

test('a map that merges itself is searched once', () => {
  expect(findSecrets('kind: Secret\ndata: &d {a: hunter22, <<: *d}')).toHaveLength(1);
});

test('no damage to a text makes the search throw', () => {
  const text = object('Secret', 'data: &d {a: hunter22}\nstringData: {<<: *d}');
  fc.assert(
    fc.property(fc.nat(text.length), fc.string(), (at, noise) => {
      expect(() => stripSecrets(text.slice(0, at) + noise + text.slice(at))).not.toThrow();
    }),
  );
});
