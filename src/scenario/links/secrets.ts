import { type Document, isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar, visit, type YAMLMap } from 'yaml';
import { findRegions, lostIndent, type Span, splitDocuments, withPlainSpaces } from '../input/regions.ts';

/** A value that should not travel in a link. */
export interface FoundSecret extends Span {
  /** Names it without giving it away, as `env DB_PASSWORD`. */
  what: string;
  line: number;
  replacement: string;
}
type Found = Omit<FoundSecret, 'line'>;
type Resolve = (node: unknown) => unknown;

const REDACTED = 'REDACTED';
const REDACTED_BASE64 = btoa(REDACTED);
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const SECRET_NAME =
  /passw(or)?d|passphrase|secret|token|credential|(api|access|private)[-_.]?key|(^|[-_.])(pass|pwd?|key|auth|dsn|salt)$/i;
/** The name of something about a secret, such as TOKEN_TTL. */
const ABOUT_SECRET = /[-_.](file|path|dir|name|url|uri|endpoint|host|port|ttl|timeout|seconds|length|enabled|type)$/i;
/** A switch, a reference or a path. */
const HARMLESS_VALUE = /^(|true|false|yes|no|\$[({]\w+[)}]|(\/[a-z\d._-]+)+\/?)$/;

/** Secrets that show by their form, wherever they stand. The first group is what goes. */
const FORMS: Record<string, RegExp> = {
  'a password in a URL': /:\/\/[^\s:/@]{0,99}:([^\s/@"'$][^\s/@"']{0,199})@/dg,
  'a private key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n)*([A-Za-z\d+/][\w+/=\s\\]{0,9999}[A-Za-z\d+/=])(?=(?:\s|\\n)*-----END)/dg,
  'an access token':
    /\b((?:AKIA|ASIA)[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk[-_])[\w-]{20,}|eyJ[\w-]{8,999}\.eyJ[\w-]+\.[\w-]+)/dg,
  'a bearer token': /\bBearer ([\w.~+/-]{12,}=*)/dg,
  'a password in a command or file':
    /(?:passw(?:or)?d|secret|token|api[-_]?key)=(?:\\?["'])?([^\s"'$\\/,;&\]}`][^\s"'\\,;&\]}]*)/dgi,
};

/** Looks through Secrets, env values and the text at large. The text may be broken. */
export function findSecrets(original: string): FoundSecret[] {
  const text = withPlainSpaces(original);
  const regions = findRegions(text).flatMap((region) => splitDocuments(text, region));
  const all = [...regions.flatMap((region) => inDocument(text, region)), ...byForm(text)];
  const secrets: FoundSecret[] = [];
  let [line, counted] = [1, 0];
  for (const found of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (found.start < (secrets.at(-1)?.end ?? 0)) continue;
    line += text.slice(counted, found.start).split('\n').length - 1;
    counted = found.start;
    secrets.push({ ...found, line });
  }
  return secrets;
}

/** The text with a placeholder for each secret, and otherwise as it was. */
export function stripSecrets(text: string): string {
  const secrets = findSecrets(text);
  const parts = secrets.map(
    ({ start, replacement }, index) => text.slice(secrets[index - 1]?.end ?? 0, start) + replacement,
  );
  return parts.join('') + text.slice(secrets.at(-1)?.end ?? 0);
}

function byForm(text: string): Found[] {
  return Object.entries(FORMS).flatMap(([what, form]) =>
    [...text.matchAll(form)].flatMap(({ 1: value, indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? [];
      return value === REDACTED ? [] : { what, start, end, replacement: REDACTED };
    }),
  );
}

function inDocument(text: string, { start, end }: Span): Found[] {
  const source = text.slice(start, end).replace(/^\t+/gm, (tabs) => ' '.repeat(tabs.length));
  if (!/Secret|ConfigMap|value/.test(source)) return [];
  const padding = lostIndent(source);
  const offset = start - padding;
  const document = parseDocument(' '.repeat(padding) + source, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  const resolve = resolverOf(document);
  const found: Found[] = [];
  visit(document, {
    Map(_, map) {
      for (const [what, node, placeholder] of secretsOf(map, resolve)) {
        if (!node.range || node.value === '' || node.value === placeholder) continue;
        const from = offset + node.range[0];
        const { length } = text.slice(from, offset + node.range[1]).trimEnd();
        found.push({ what, start: from, end: from + length, replacement: `"${placeholder}"` });
      }
    },
  });
  return found;
}

/** One walk for all aliases: the library's own lookup walks the document for each. */
function resolverOf(document: Document): Resolve {
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return (node) => targets.get(node) ?? node;
}

function* secretsOf(map: YAMLMap, resolve: Resolve): Generator<[what: string, value: Scalar, placeholder: string]> {
  const entriesOf = (key: string): [string, Scalar][] => scalarsOf(resolve(map.get(key, true)), resolve);
  const { kind, name, value, [LAST_APPLIED]: copy } = Object.fromEntries(scalarsOf(map, resolve));

  if (name && value && looksSecret(String(name), value)) yield [`env ${name}`, value, REDACTED];
  if (copy && findSecrets(String(copy.value)).length > 0) yield ['the last-applied-configuration', copy, '{}'];
  if (kind?.value === 'Secret') {
    for (const [key, entry] of entriesOf('data')) yield [`Secret key ${key}`, entry, REDACTED_BASE64];
    for (const [key, entry] of entriesOf('stringData')) yield [`Secret key ${key}`, entry, REDACTED];
  } else if (kind?.value === 'ConfigMap') {
    for (const [key, entry] of entriesOf('data')) {
      // A key with an extension is a file, such as the script refresh-token.sh.
      if (!/\.(sh|py|conf|ya?ml|json)$/.test(key) && looksSecret(key, entry))
        yield [`ConfigMap key ${key}`, entry, REDACTED];
    }
  }
}

/** The scalar entries of a map and of the maps that it merges. */
function scalarsOf(map: unknown, resolve: Resolve): [string, Scalar][] {
  const entries: [string, Scalar][] = [];
  const sources = new Set([map]);
  for (const source of sources) {
    for (const { key, value } of isMap(source) ? source.items : []) {
      const target = resolve(value);
      if (isScalar(target)) entries.push([String(key), target]);
      else if (String(key) === '<<')
        for (const merged of isSeq(target) ? target.items : [target]) sources.add(resolve(merged));
    }
  }
  // A map's own entries come last, so that they win over merged ones.
  return entries.reverse();
}

function looksSecret(name: string, { value }: Scalar): boolean {
  return SECRET_NAME.test(name) && !ABOUT_SECRET.test(name) && !HARMLESS_VALUE.test(String(value));
}
