import { diffLines } from 'diff';

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Past this many changed lines, one splice does as well and costs less. */
const MOST_CHANGED_LINES = 200;

/** The small replacements that turn one text into another, so that the cursor and the folds stay where they are. */
export function splicesBetween(before: string, after: string): Splice[] {
  const changes = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!changes) return [narrowed({ start: 0, end: before.length, text: after }, before)];
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    let last = splices.at(-1);
    if (!added && !removed) at += value.length;
    else {
      if (last?.end !== at) splices.push((last = { start: at, end: at, text: '' }));
      if (added) last.text += value;
      else last.end = at += value.length;
    }
  }
  return splices.map((splice) => narrowed(splice, before));
}

/** The editor has no position inside a CRLF or a surrogate pair. */
function insidePair(text: string, at: number): boolean {
  return text[at - 1] === '\r' || /[\udc00-\udfff]/.test(text.charAt(at));
}

function narrowed({ start, end, text }: Splice, before: string): Splice {
  const shared = Math.min(end - start, text.length);
  let [head, tail] = [0, 0];
  while (head < shared && before[start + head] === text[head]) head++;
  if (insidePair(before, start + head)) head--;
  while (tail < shared - head && before[end - 1 - tail] === text.at(-1 - tail)) tail++;
  if (insidePair(before, end - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}
