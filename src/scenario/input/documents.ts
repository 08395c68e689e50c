import { LIMITS } from '../limits.ts';
import type { Key, SourcePath } from '../model/source.ts';
import { isPlain, nest, type Plain, valueAt, withValue } from '../plain.ts';
import { plainText } from './decoration.ts';
import { quickTree } from './quick-syntax.ts';
import { type Remark, TextRefusal } from './refusal.ts';
import { findRegions, lostIndent, type Region, splitDocuments } from './regions.ts';
import { parseTree } from './syntax.ts'; // on demand: yaml
import type { Alias, Tree } from './tree.ts';
import { findLookalikes } from './typography.ts';
import { type Tally, ValueReader } from './values.ts';

const CONTAINER_KEYS = ['image', 'startupProbe', 'readinessProbe', 'livenessProbe', 'lifecycle', 'command'];
const FRAGMENT_NAME = 'demo';

/** For a piece cut from a manifest: the keys that lead from a whole object down to it. */
function fragmentPrefix(value: unknown): Key[] | undefined {
  if (Array.isArray(value)) return value.some(isContainer) ? ['spec', listFor(value)] : undefined;
  if (!isPlain(value) || 'kind' in value) return undefined;
  if ('containers' in value || 'initContainers' in value || isPlain(valueAt(value, ['template', 'spec'])))
    return ['spec'];
  if (isContainer(value)) return ['spec', listFor([value]), 0];
  return fragmentPrefix(value.spec)?.length === 1 ? [] : undefined;
}

/** The whole object that a fragment is played as, with stand-ins for what it lacks. `ordinal` counts fragments from 1. */
// on demand: mistakes
function completeFragment(value: unknown, prefix: Key[], ordinal: number): Plain {
  let object = nest(prefix, value) as Plain;
  const fill = (keys: Key[], standIn: unknown): void => {
    if (valueAt(object, keys) === undefined) object = withValue(object, keys, standIn) as Plain;
  };
  fill(['metadata', 'name'], ordinal > 1 ? `${FRAGMENT_NAME}-${ordinal}` : FRAGMENT_NAME);
  const template = valueAt(object, ['spec', 'template']);
  if (template === undefined) {
    fill(['spec', 'containers'], [{ name: 'app', image: 'app' }]);
    if (prefix.length === 3) {
      const name = prefix[1] === 'containers' ? 'app' : 'sidecar';
      for (const key of ['name', 'image']) fill([...prefix, key], name);
    }
    return { ...object, apiVersion: 'v1', kind: 'Pod' };
  }
  if ((valueAt(template, ['spec', 'restartPolicy']) ?? 'Always') !== 'Always') {
    return { ...object, apiVersion: 'batch/v1', kind: 'Job' };
  }
  const labels = ['spec', 'template', 'metadata', 'labels'];
  fill(labels, valueAt(object, ['spec', 'selector', 'matchLabels']) ?? { app: FRAGMENT_NAME });
  fill(['spec', 'selector'], { matchLabels: valueAt(object, labels) });
  return { ...object, apiVersion: 'apps/v1', kind: 'Deployment' };
}

/** `restartPolicy: Always` marks a native sidecar, which was cut from the init list. */
function listFor(containers: unknown[]): string {
  return containers.some((container) => valueAt(container, ['restartPolicy']) === 'Always')
    ? 'initContainers'
    : 'containers';
}

/** A chart's values have these keys too, but their `image` is a map. */
function isContainer(value: unknown): boolean {
  return isPlain(value) && !('kind' in value) && !isPlain(value.image) && CONTAINER_KEYS.some((key) => key in value);
}

/** Definitions are most of an install manifest and hold no pods, so they are not parsed. */
const DEFINITION = /^kind: *["']?CustomResourceDefinition\b/m;

export interface SourceDocument extends Region {
  root: Tree | null;
  /** Add it to a node's range for a position in the text. */
  offset: number;
  targets: ReadonlyMap<Alias, Tree>;
  /** For a fragment, the whole object that it is played as. */
  value: unknown;
  /** Set for a fragment: the keys from that object down to `root`. */
  prefix?: Key[];
}

type TextTally = Tally & { fragments: number };

export interface SourceObject {
  value: unknown;
  path: SourcePath;
}

/** Positions are those of `plainText`. Throws a `TextRefusal` for text that is not YAML or is past a limit. */
export function parseDocuments(original: string): { documents: SourceDocument[]; warnings: Remark[] } {
  checkSize(original);
  const text = plainText(original);
  const regions = findRegions(text).flatMap((region) => splitDocuments(text, region));
  const excess = regions[LIMITS.documents];
  if (excess) {
    const message = `The text has more than the limit of ${LIMITS.documents.toLocaleString('en')} documents.`;
    throw new TextRefusal(message, excess.start, 'limit');
  }
  const tally: TextTally = { fragments: 0, aliased: 0, warnings: [] };
  const documents = regions.map((region) => {
    try {
      return parseDocument(text, region, tally);
    } catch (error) {
      if (error instanceof TextRefusal) error.document = region;
      throw error;
    }
  });
  return { documents, warnings: tally.warnings };
}

/** The syntax trees of documents, by their source. */
export type Trees = Pick<Map<string, Tree | null>, 'get' | 'set'>;
let knownTrees: Trees | undefined;

/** Runs `work`, which reads many versions of one valid text, so that it parses only the documents that differ. */
export function reusing<Result>(trees: Trees, work: () => Result): Result {
  const outer = knownTrees;
  knownTrees = trees;
  try {
    return work();
  } finally {
    knownTrees = outer;
  }
}

/** One of `parseDocuments`, given the `plainText`. Within `reusing`, the others are taken to be valid and are not read. */
export function documentAt(original: string, text: string, index: number): SourceDocument | undefined {
  const region = knownTrees && findRegions(text).flatMap((each) => splitDocuments(text, each))[index];
  const document = region && parseDocument(text, region, { fragments: 0, aliased: 0, warnings: [] });
  // A fragment is named by how many come before it.
  return document && !document.prefix ? document : parseDocuments(original).documents[index];
}

/** The objects of all documents, with lists opened. */
export function objectsOf(documents: readonly SourceDocument[]): SourceObject[] {
  const open = (value: unknown, path: SourcePath): SourceObject[] => {
    if (Array.isArray(value)) return value.flatMap((item, index) => open(item, [...path, index]));
    if (isPlain(value) && typeof value.kind === 'string' && value.kind.endsWith('List') && Array.isArray(value.items)) {
      // The API's own lists, such as PodList, leave the kind out of their items.
      const implied = value.kind === 'List' ? {} : { apiVersion: value.apiVersion, kind: value.kind.slice(0, -4) };
      const items = value.items.map((item: unknown) => (isPlain(item) ? { ...implied, ...item } : item));
      return open(items, [...path, 'items']);
    }
    // kubectl prints a list's kind last, where a paste is often cut off.
    if (isPlain(value) && !value.kind && value.apiVersion && Array.isArray(value.items))
      return open(value.items, [...path, 'items']);
    return value === null ? [] : [{ value, path }];
  };
  return documents.flatMap(({ value }, index) => open(value, [index]));
}

function checkSize(text: string): void {
  // A UTF-16 unit takes at most three bytes, so most texts need no counting.
  if (text.length * 3 <= LIMITS.textBytes) return;
  if (text.length <= LIMITS.textBytes && new TextEncoder().encode(text).length <= LIMITS.textBytes) return;
  throw new TextRefusal(`The text is larger than the limit of ${LIMITS.textBytes / 2 ** 20} MB.`, 0, 'limit');
}

function parseDocument(text: string, region: Region, tally: TextTally): SourceDocument {
  let source = text.slice(region.start, region.end);
  if (region.tabbed) source = source.replace(/^\t+/gm, (tabs) => ' '.repeat(tabs.length));
  const padding = lostIndent(source);
  const offset = region.start - padding;
  const { shellEscaped = false } = region;
  const isDefinition = DEFINITION.test(source) && !/^kind:(?! *["']?Custom)/m.test(source);
  const padded = ' '.repeat(padding) + source;
  // Inside a heredoc the same source may be valid that is not valid outside.
  const key = `${Number(shellEscaped)}${padded}`;
  const root = isDefinition
    ? null
    : (knownTrees?.get(key) ?? quickTree(padded) ?? parseTree(padded, offset, shellEscaped));
  knownTrees?.set(key, root);
  if (!isDefinition) tally.warnings.push(...findLookalikes(source, region.start).slice(0, LIMITS.diagnostics));
  const reader = new ValueReader(offset, shellEscaped, tally);
  const value = reader.read(root);
  const document = { root, offset, targets: reader.targets, value, ...region };
  const prefix = fragmentPrefix(value);
  return prefix ? { ...document, prefix, value: completeFragment(value, prefix, ++tally.fragments) } : document;
}
