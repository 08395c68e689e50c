/** A stretch of the text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface Region extends Span {
  /** It is the body of a here-document with an unquoted delimiter, whose backslashes the shell takes away. */
  shellEscaped?: boolean;
  /** It is the body of a `<<-` here-document, whose leading tabs the shell takes away. */
  tabbed?: boolean;
}

const MANIFEST_LINE =
  /^[ \t\uFEFF]*(?:- )?(?:[{[]\s{0,99}){0,2}"?(?:apiVersion|kind|spec|template|containers|initContainers|image|\w+Probe|lifecycle)"?:/m;
const FENCE = /^([ \t]*)(```+|~~~+)[^`\n]*$/gm;
const HERE_DOCUMENT =
  /^([ \t]*)(?:[$%>] )?(?:sudo )?(?:kubectl|oc|k|cat|tee|microk8s|minikube|k3s|envsubst|podscope)\b[^\n<]{0,300}<<(-?) ?(['"\\]?)([\w-]+).*$/gm;
const PROMPT = /^(?:[$%❯] |(?:kubectl|oc|helm|kustomize) (?!.*: )).*\r?\n/;

/** The parts of the text that hold YAML, without the Markdown fences, here-documents and prose around them. */
export function findRegions(text: string): Region[] {
  const whole = { start: text.startsWith('\uFEFF') ? 1 : 0, end: text.length };
  const parts = cut(text, whole, FENCE).flatMap((part) => cut(text, part, HERE_DOCUMENT));
  const regions = parts.length > 1 ? parts.filter(({ start, end }) => MANIFEST_LINE.test(text.slice(start, end))) : [];
  return (regions.length > 0 ? regions : [whole]).map((region) => ({
    ...region,
    start: region.start + (PROMPT.exec(text.slice(region.start, region.end))?.[0].length ?? 0),
  }));
}

/** Splits a span into what lies outside and inside each wrapper. */
function cut(text: string, { start, end }: Span, opener: RegExp): Region[] {
  const body = text.slice(start, end);
  const parts: Region[] = [];
  let from = 0;
  let manifestAt = body.search(MANIFEST_LINE);
  for (const match of body.matchAll(opener)) {
    const [line, indent = '', mark = '', quote, word] = match;
    if (match.index < from) continue;
    if (manifestAt >= 0 && manifestAt < from) {
      const next = body.slice(from).search(MANIFEST_LINE);
      manifestAt = next < 0 ? next : from + next;
    }
    // Indented and below a manifest's first line, it is part of a script or a README that the manifest holds.
    if (indent && manifestAt >= 0 && manifestAt < match.index) continue;
    const inside = Math.min(
      match.index + line.length + (body[match.index + line.length] === '\r' ? 2 : 1),
      body.length,
    );
    const tabbed = word !== undefined && mark === '-';
    const closer = new RegExp(`^${tabbed ? '\\t*' : ''}[ \\t]{0,${indent.length}}${word ?? `${mark}+`}[ \\t]*$`, 'gm');
    closer.lastIndex = inside;
    const close = closer.exec(body);
    parts.push({ start: start + from, end: start + match.index });
    parts.push({
      start: start + inside,
      end: start + (close?.index ?? body.length),
      shellEscaped: quote === '',
      tabbed,
    });
    from = close ? closer.lastIndex : body.length;
  }
  return [...parts, { start: start + from, end }];
}

/** Each document of a region, without the `---` lines, which may share the indentation of the whole paste. */
export function splitDocuments(text: string, region: Region): Region[] {
  const body = text.slice(region.start, region.end);
  const contentAt = body.search(/^[ \t]*(?!---)[^\s#]/m);
  const indent = Math.max(0, body.slice(Math.max(0, contentAt)).search(/[^ \t]/)) + lostIndent(body.slice(contentAt));
  const separator = new RegExp(
    `^\\uFEFF?[ \\t]{0,${indent}}(?:---|\\.\\.\\.)(?=\\s|$)(?:[ \\t]*(?:#.*)?\\r?\\n)?`,
    'gm',
  );
  const spans: Span[] = [];
  let from = 0;
  const add = (start: number, end: number): void => {
    const source = body.slice(start, end);
    if (!/^[ \t\uFEFF]*[^\s#%]/m.test(source)) return;
    // JSON objects follow one another with no separator.
    const joints = /^\{\s*"/.test(source) ? [...source.matchAll(/(?<=\}\r?\n)\s*\{(?<=\n\{)/g)] : [];
    const starts = [start, ...joints.map(({ index }) => start + index)];
    starts.forEach((first, index) => spans.push({ start: first, end: starts[index + 1] ?? end }));
  };
  for (const match of body.matchAll(separator)) {
    add(from, match.index);
    from = match.index + match[0].length;
  }
  add(from, body.length);
  return spans.map(({ start, end }) => ({ ...region, start: region.start + start, end: region.start + end }));
}

/** A selection that began at the first letter of an indented block leaves its first line short by this many spaces. */
export function lostIndent(source: string): number {
  const [, first = '', second = ''] = /^( *)(?:apiVersion|kind): *[\w"'/.]+ *\r?\n( +)\w+:/.exec(source) ?? [];
  return Math.max(0, second.length - first.length);
}

/** Web pages indent with non-breaking spaces. Where the structure has none, those in strings are meant. */
export function withPlainSpaces(text: string): string {
  const structural = /^[ -]*[\u00A0\u2002-\u200A\u202F]|^[ -]*"?\w+"?:[\u00A0\u2002-\u200A\u202F]/m.test(text);
  const spaced = structural ? text.replace(/[\u00A0\u2002-\u200A\u202F]/g, ' ') : text;
  return spaced.replace(/\r(?!\n)/g, '\n');
}
