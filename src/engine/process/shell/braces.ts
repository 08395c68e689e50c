const MAX_WORDS = 100_000;

function sequence(inner: string): string[] | null {
  const [, from = '', to = '', by] = /^(-?\d+|[a-zA-Z])\.\.(-?\d+|[a-zA-Z])(?:\.\.(-?\d+))?$/.exec(inner) ?? [];
  const isNumeric = /\d/.test(from);
  if (from === '' || isNumeric !== /\d/.test(to)) return null;
  const [first, last] = isNumeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)];
  const step = Math.abs(Number(by ?? 1)) || 1;
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return Array.from({ length: Math.min(MAX_WORDS, Math.floor(Math.abs(last - first) / step) + 1) }, (_, index) => {
    const value = first + index * step * Math.sign(last - first);
    return isNumeric ? String(value).padStart(width, '0') : String.fromCharCode(value);
  });
}

/** The alternatives of one `{a,b}` or `{1..3}`, as source text; null if the braces are only braces. */
export function alternativesOf(braces: string): string[] | null {
  const inner = braces.slice(1, -1);
  const choices = [''];
  let depth = 0;
  for (const token of inner.match(/\\.|'[^']*'|"[^"]*"|./gs) ?? []) {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (token === ',' && depth === 0) choices.push('');
    else choices[choices.length - 1] += token;
  }
  return choices.length > 1 ? choices : sequence(inner);
}
