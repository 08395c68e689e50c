/** Rewrites that keep the meaning of a document and make room for an edit. */
import { isCollection, type ParsedNode } from 'yaml';
import { ValueReader } from '../input/values.ts';
import { nest, type Plain } from '../plain.ts';
import { block, inline } from './render.ts';
import { insertion, type Sheet } from './sheet.ts';

/** Writes out the aliases that point into `node` from elsewhere, so that it can go; undefined when there are none. */
export function detachAliases(sheet: Sheet, node: ParsedNode | null): string | undefined {
  if (!node) return undefined;
  const inside = ({ range }: { range?: number[] | null }): boolean =>
    (range?.[0] ?? -1) >= node.range[0] && (range?.[1] ?? -1) <= node.range[1];
  const aliases = [...sheet.document.targets].filter(([alias, target]) => inside(target) && !inside(alias));
  if (aliases.length === 0) return undefined;
  const reader = new ValueReader(0, sheet.document.shellEscaped ?? false, { aliased: 0, warnings: [] });
  reader.read(sheet.document.root);
  return sheet.apply(
    ...aliases.map(([alias]) => ({
      ...sheet.span({ value: alias as ParsedNode }),
      text: inline(reader.read(alias as ParsedNode), sheet.dialect),
    })),
  );
}

/** Turns a container, a list of containers or a spec into the object that it is played as, keeping its lines. */
export function wrapFragment(sheet: Sheet): string {
  const { root, prefix = [], value, start } = sheet.document;
  const { apiVersion, kind, metadata } = value as Plain;
  const around = { apiVersion, kind, metadata, ...(nest(prefix, 'FRAGMENT') as Plain) };
  const span = sheet.span({ value: root });
  if (!isCollection(root) || root.flow) {
    const [before = '', after = ''] = inline(around, sheet.dialect).split(/"?FRAGMENT"?/);
    return sheet.apply(insertion(span.start, before), insertion(span.end, after));
  }
  const indent = sheet.indentOf(root);
  const head = [
    '',
    ...block({ apiVersion, kind, metadata }),
    'spec:',
    ...(prefix.length > 1 ? [`  ${prefix[1]}:`] : []),
  ];
  const isItem = prefix.length > 2;
  const body = sheet.text.slice(span.start, span.end).replace(/\n(?=[^\r\n])/g, isItem ? '\n    ' : '\n  ');
  return sheet.apply(
    { ...span, text: `  ${isItem ? '- ' : ''}${body}` },
    insertion(Math.max(start, sheet.lineStart(span.start)), `${head.join(`\n${indent}`).slice(1)}\n`),
  );
}
