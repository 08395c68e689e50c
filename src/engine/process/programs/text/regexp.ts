import { BRACKET, compileRegExp, translateBracket } from '../../shell/patterns.ts';

const TOKEN = new RegExp(`\\\\.|${BRACKET.source}|.`, 'gs');

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A POSIX regular expression, basic or extended, as a JavaScript one; null if it is not valid. */
export function posixRegExp(source: string, isExtended: boolean, flags = ''): RegExp | null {
  const translated = source.replace(TOKEN, (token, at: number) => {
    if (token.length > 2) return translateBracket(token);
    if (token === '\\<' || token === '\\>') return '\\b';
    if (token === '*' && at === 0) return '\\*';
    if (isExtended || !/[(){}|+?]$/.test(token)) return token;
    return token.length === 2 ? token.charAt(1) : `\\${token}`;
  });
  return compileRegExp(translated, flags);
}
