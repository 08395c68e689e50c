import type { Span } from './decoration.ts';

export interface Region extends Span {
  /** It is the body of a here-document with an unquoted delimiter, whose backslashes the shell takes away. */
  shellEscaped?: boolean;
  /** It is the body of a `<<-` here-document, whose leading tabs the shell takes away. */
  tabbed?: boolean;
}

const MANIFEST_LINE =
  /^[ \t\uFEFF]*(?:- )?(?:[{[]\s{0,99}){0,2}"?(?:apiVersion|kind|spec|template|containers|initContainers|image|\w+Probe|lifecycle)"?:/m;
const FENCE = /^([ \t]*)(```+|~~~+)[^`\n]*$/gm;
/** A shell's prompt of any style, on a line that is not YAML. */
const PROMPT = String.raw`(?!["'#{}\s-]|[\w./-]+:(?:\s[^~/]|\s?$))(?:.{0,160}?(?:[$%❯➜»λ✗›▶→]|\S[#>]|[~/\])] [#>])(?= |$) *|\S{1,80}[$#>](?=[a-z]+ ))`;
const TOOL = String.raw`(?:sudo )?(?:kubectl|oc|k|cat|tee|helm|kustomize|microk8s|minikube|k3s|envsubst|podscope)\b`;
const HERE_DOCUMENT = new RegExp(
  String.raw`^([ \t]*)(?:${PROMPT}(?:\S+ +){0,4}?)?${TOOL}[^\n<]{0,300}<<(-?) ?(['"\\]?)([\w-]+).*$`,
  'gm',
);
/** The line above a two-line prompt, and what Helm and kubectl print beside a manifest. */
const CHATTER = String.raw`[~┌╭]|[\w.-]+@[\w.-]+\b|\w+\.go:\d+: |(?:WARNING|Warning|Pulled|Digest): |Release "|[WIE]\d{4} \d\d:|level=\w+ |[\w.]+/[\w.-]+ (?:created|configured|unchanged)\b`;
const TERMINAL_LINES = new RegExp(String.raw`(?:^(?:${PROMPT}|${TOOL} (?!.*: )|${CHATTER}).*(?:\r?\n|$)){1,50}`, 'gm');
/** The status and values above the manifests of `helm install --dry-run` and `helm get all`, and the notes below them. */
const HELM_SECTION =
  /^NAME: \S+\r?\n(?:[A-Z][A-Z _]+: .*\n?\r?\n?){1,12}(?:(?:USER-SUPPLIED|COMPUTED) VALUES:[^]*?(?=^HOOKS:|^MANIFEST:|(?![^])))?|^(?:HOOKS|MANIFEST):[ \r]*$\n?|^NOTES:[ \r]*$[^]*?(?=^---\r?\n(?:# Source|apiVersion: podscope)|(?![^]))/gm;

const WRAPPINGS = [HELM_SECTION, FENCE, HERE_DOCUMENT, TERMINAL_LINES];

/** The parts of the text that hold YAML, without the Markdown fences, here-documents, prompts and prose around them. */
export function findRegions(text: string): Region[] {
  const whole = { start: text.startsWith('\uFEFF') ? 1 : 0, end: text.length };
  if (WRAPPINGS.every((pattern) => text.slice(whole.start).search(pattern) < 0)) return [whole];
  const parts = around(text, whole, HELM_SECTION)
    .flatMap((part) => cut(text, part, FENCE))
    .flatMap((part) => cut(text, part, HERE_DOCUMENT))
    .flatMap((part) => around(text, part, TERMINAL_LINES));
  const regions = parts.length > 1 ? parts.filter(({ start, end }) => MANIFEST_LINE.test(text.slice(start, end))) : [];
  return regions.length > 0 ? regions : [whole];
}

/** What lies around the matches. One in the middle of a manifest is that manifest's fault, and stays to be reported. */
function around(text: string, region: Region, pattern: RegExp): Region[] {
  const body = text.slice(region.start, region.end);
  const parts: Region[] = [];
  let from = 0;
  for (const { 0: found, index } of body.matchAll(pattern)) {
    const end = index + found.length;
    const interrupts =
      /^ +\S/.test(body.slice(end, end + 200)) && /\n +\S.*\r?\n$/.test(body.slice(Math.max(from, index - 500), index));
    if (interrupts) continue;
    parts.push({ ...region, start: region.start + from, end: region.start + index });
    from = end;
  }
  return [...parts, { ...region, start: region.start + from }];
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
  const spans: Region[] = [];
  let from = 0;
  const add = (start: number, end: number): void => {
    const source = body.slice(start, end);
    if (!/^[ \t\uFEFF]*[^\s#%]/m.test(source)) return;
    // JSON objects follow one another with no separator.
    const joints = /^\{\s*"/.test(source) ? source.matchAll(/(?<=\}\r?\n)\s*\{(?<=\n\{)/g) : [];
    let first = start;
    const endAt = (last: number): void => {
      spans.push({ ...region, start: region.start + first, end: region.start + last });
      first = last;
    };
    for (const { index } of joints) endAt(start + index);
    endAt(end);
  };
  for (let match; (match = separator.exec(body));) {
    add(from, match.index);
    from = match.index + match[0].length;
  }
  add(from, body.length);
  return spans;
}

/** A selection that began at the first letter of an indented block leaves its first line short by this many spaces. */
export function lostIndent(source: string): number {
  const [, first = '', second = ''] = /^( *)(?:apiVersion|kind): *[\w"'/.]+ *\r?\n( +)\w+:/.exec(source) ?? [];
  return Math.max(0, second.length - first.length);
}
