import { Composer, type CST, isAlias, isMap, isScalar, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml';
import { LIMITS } from '../limits.ts';
import { TextRefusal, tooDeep } from './refusal.ts';
import type { Tree } from './tree.ts';

/** The tree of any one document, or its first error. `offset` is where `source` stands in the text. */
export function parseTree(source: string, offset: number, shellEscaped: boolean): Tree | null {
  // kubectl reads a list or a map as it is written, whatever its tag, such as !!omap or !!set.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false });
  const documents = [...composer.compose(tokenize(source, offset), true)];
  const isShellEscape = ({ code, message }: YAMLError): boolean => code === 'BAD_DQ_ESCAPE' && /\\[$`]$/.test(message);
  const error = documents.flatMap(({ errors }) => errors).find((found) => !(shellEscaped && isShellEscape(found)));
  if (error) throw new TextRefusal(explain(error, source), offset + error.pos[0]);
  if (documents[1]) throw new TextRefusal('Put a --- line between documents.', offset + documents[1].range[0]);
  return documents[0]?.contents ? treeOf(documents[0].contents) : null;
}

const STYLES = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'block',
  BLOCK_FOLDED: 'block',
} as const;

function treeOf(node: ParsedNode): Tree {
  const range: Tree['range'] = [node.range[0], node.range[1]];
  if (isAlias(node)) return { kind: 'alias', source: node.source, range };
  const { anchor, tag } = node;
  if (isScalar(node))
    return { kind: 'scalar', source: node.source, style: STYLES[node.type ?? 'PLAIN'], range, anchor, tag };
  const flow = node.flow ?? false;
  if (!isMap(node)) return { kind: 'sequence', flow, items: node.items.map(treeOf), range, anchor, tag };
  const items = node.items.map(({ key, value }) => ({ key: treeOf(key), value: value && treeOf(value) }));
  return { kind: 'mapping', flow, items, range, anchor, tag };
}

/** Drives the parser by hand, to stop at the first level that is too deep and at the first stray token. */
function* tokenize(source: string, offset: number): Generator<CST.Token> {
  const parser = new Parser();
  let previous = '';
  for (const lexeme of new Lexer().lex(source)) {
    if (lexeme === ',' && previous === ',')
      throw new TextRefusal('Invalid YAML: a comma too many.', offset + parser.offset);
    previous = lexeme;
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(offset + parser.offset);
  }
  yield* parser.end();
}

function explain({ code, message, pos: [at] }: YAMLError, source: string): string {
  const line = /.*/.exec(source.slice(source.lastIndexOf('\n', at) + 1))?.[0] ?? '';
  if (code === 'TAB_AS_INDENT' || /^ *\t/.test(line))
    return 'Invalid YAML: this line is indented with a tab. Use spaces.';
  if (code === 'BLOCK_AS_IMPLICIT_KEY') {
    return /: .*:(?: |$)/.test(line)
      ? 'Invalid YAML: a value holds ": " and needs quotes.'
      : 'Invalid YAML: the next line is indented too far, or a colon or a "- " is missing.';
  }
  if (code === 'MULTILINE_IMPLICIT_KEY' || message.startsWith('Implicit map keys')) {
    return 'Invalid YAML: expected "key: value" here. Check the colon, the space after it and the indentation.';
  }
  return `Invalid YAML: ${message.slice(0, 200)}.`;
}
