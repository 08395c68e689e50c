import type { Scalar } from './tree.ts';

const MAY_BE_TYPED = /^(?:$|[-+.\d~]|[yn]$|(?:yes|no|on|off|true|false|null)$)/i;
const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const NULL = /^(?:|~|[nN]ull|NULL)$/;
const RADIX = /^([-+]?)(0[0-7]+|0o[0-7]+|0x[\da-f]+|0b[01]+)$/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** An unquoted scalar as kubectl reads it, which is YAML 1.1 without dates and base 60. Mirrors resolve of go-yaml v2. */
export function resolvePlain(source: string): unknown {
  if (!MAY_BE_TYPED.test(source)) return source;
  if (NULL.test(source)) return null;
  if (TRUE.test(source)) return true;
  if (FALSE.test(source)) return false;
  const digits = source.replaceAll('_', '');
  const [, sign, magnitude] = RADIX.exec(digits) ?? [];
  const number = magnitude
    ? Number(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1 : 1)
    : Number(DECIMAL.test(digits) ? digits : NaN);
  return Number.isFinite(number) ? number : source;
}

/** A map's key as kubectl sends it: resolved like any scalar, then written as a JSON key, so that `on` becomes "true". */
export function resolveKey(source: string, style: Scalar['style']): string {
  const resolved = style === 'plain' ? resolvePlain(source) : source;
  return typeof resolved === 'boolean' || typeof resolved === 'number' ? String(resolved) : source;
}
