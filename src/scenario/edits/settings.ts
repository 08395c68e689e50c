import { isScenarioDocument, SCENARIO_HEADER } from '../format/read-settings.ts';
import { objectsOf, parseDocuments } from '../input/documents.ts';
import { TextRefusal } from '../input/refusal.ts';
import { isCollection } from '../input/tree.ts';
import { type Key, pathTo, type SourcePath } from '../model/source.ts';
import { isPlain } from '../plain.ts';
import { block, inline } from './render.ts';
import { insertion, Sheet } from './sheet.ts';
import { getValue, insertItem, removeValue, setValue } from './values.ts';

/** Edits of the Scenario document. Making one puts it first, so paths read before the edit are stale after it. */

/** Where the Scenario document stands, even in a text that is refused. */
export function findSettings(text: string): SourcePath | undefined {
  return objectsOf(parseDocuments(text).documents).find(({ value }) => isScenarioDocument(value))?.path;
}

/** Sets a value as it is to be written, such as `'30s'`. `undefined` removes it, and the maps that this leaves empty. */
export function setSetting(text: string, keys: readonly Key[], value: unknown): string {
  const path = findSettings(text);
  if (value !== undefined) return setValue(path ? text : withSettings(text), pathTo(path ?? [0], ...keys), value);
  if (!path || keys.length === 0) return text;
  const removed = removeValue(text, pathTo(path, ...keys));
  const parent = getValue(removed, pathTo(path, ...keys.slice(0, -1)));
  const emptied = (isPlain(parent) || Array.isArray(parent)) && Object.keys(parent).length === 0;
  return emptied ? setSetting(removed, keys.slice(0, -1), undefined) : removed;
}

export function setKubernetesVersion(text: string, version: string): string {
  return setSetting(text, ['kubernetes'], version);
}

/** Appends an action as it is to be written: `{ at: '30s', do: 'kill' }`. The first of a list takes one line. */
export function addAction(text: string, action: object): string {
  const path = findSettings(text);
  if (!path) return addAction(withSettings(text), action);
  const listPath = pathTo(path, 'actions');
  const actions = getValue(text, listPath);
  const added = insertItem(text, listPath, action);
  if (Array.isArray(actions) && actions.length > 0) return added;
  const [index, ...keys] = listPath;
  const sheet = new Sheet(added, index);
  const item = sheet.walk([...keys, 0]).at(-1)?.entry;
  return item ? sheet.apply({ ...sheet.span(item), text: inline(action, sheet.dialect) }) : added;
}

function withSettings(text: string): string {
  const header = block(SCENARIO_HEADER);
  if (parseDocuments(text).documents.length === 0) return `${header.join('\n')}\n${text}`;
  const sheet = new Sheet(text, 0);
  const { root, start } = sheet.document;
  const indent = isCollection(root) && !root.flow ? sheet.indentOf(root) : '';
  const lines = (all: string[]): string => all.map((line) => `${indent}${line}\n`).join('');
  const above = sheet.lineStart(Math.max(0, start - 1));
  const separated = above < start && sheet.match(/[ \t]*---/y, above) !== '';
  return sheet.apply(separated ? insertion(above, lines(header)) : insertion(start, lines([...header, '---'])));
}

/** Makes a container of a workload need the host of a call: it waits for it at start, and fails requests without it. */
export function addServiceNeed(
  text: string,
  { caller, container, host, port }: { caller: string; container: string; host: string; port: number | null },
): string {
  const need = { service: port === null ? host : `${host}:${port}`, without: 'retry' };
  const path = findSettings(text);
  const needsOf = (key: string): unknown => path && getValue(text, pathTo(path, 'containers', key, 'needs'));
  const key = `${caller}/${container}`;
  if (path && Array.isArray(needsOf(key))) return insertItem(text, pathTo(path, 'containers', key, 'needs'), need);
  // The workload's own list takes the place of the one for all containers of that name.
  const inherited = needsOf(container);
  return setSetting(
    text,
    ['containers', key, 'needs'],
    [...(Array.isArray(inherited) ? (inherited as unknown[]) : []), need],
  );
}

/** A setting as it is written; undefined when it is not, or when the text is not YAML. */
export function getSetting(text: string, key: string): unknown {
  try {
    const path = findSettings(text);
    return path && getValue(text, pathTo(path, key));
  } catch (error) {
    if (error instanceof TextRefusal) return undefined;
    throw error;
  }
}
