import type { ArithmeticExpression, ArithmeticWord } from 'unbash';
import type { Task } from '../../clock/task.ts';
import { isUnknown } from '../kernel/unknown.ts';
import { Fields } from './fields.ts';
import { parseScript } from './parse.ts';
import type { Shell } from './shell.ts';
import { itemsOf, valueOf } from './values.ts';
import { expandParts, substitute } from './words.ts';

const MAX_DEPTH = 700;
const VARIABLE = /^([a-zA-Z_]\w*)(?:\[(.+)\])?$/;

const OPERATORS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** (b < 0n ? 0n : b > 64n ? 64n + (b % 2n) : b),
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  ',': (_, b) => b,
};

function malformed(sh: Shell): never {
  sh.abort({
    ash: 'arithmetic syntax error',
    dash: 'arithmetic expression: expecting primary',
    bash: 'syntax error in expression',
  });
}

function parseNumber(text: string): bigint | null {
  if (text.length > 64) return null;
  if (/^(-?[1-9]\d*|0|0[xX][\da-fA-F]+)$/.test(text)) return BigInt.asIntN(64, BigInt(text));
  if (/^0[0-7]+$/.test(text)) return BigInt(`0o${text}`);
  const [, base, digits = ''] = /^(\d+)#(\w+)$/.exec(text) ?? [];
  const value = base ? parseInt(digits, Number(base)) : NaN;
  return Number.isFinite(value) ? BigInt(value) : null;
}

/** The value of text that is itself an expression, as a variable's is. */
export function* evaluateText(sh: Shell, given: string): Task<bigint> {
  const text = given.trim();
  const number = text === '' || isUnknown(text) ? 0n : parseNumber(text);
  if (number !== null) return number;
  const command =
    /[$`]|^\w+$/.test(text) && !VARIABLE.test(text)
      ? undefined
      : parseScript(`(( ${text} ))`, 'bash').statements[0]?.command;
  if (command?.type !== 'ArithmeticCommand') malformed(sh);
  return yield* evaluate(sh, command.expression);
}

function* evaluateWord(sh: Shell, { value, parts }: ArithmeticWord): Task<bigint> {
  const [, name, index] = VARIABLE.exec(value) ?? /^\$(\w+|[?#$!])$/.exec(value) ?? [];
  if (name && index) {
    const key = sh.variables.find(name).isAssociative
      ? index
      : String(yield* evaluateText(sh, index.replace(/^\$/, '')));
    return yield* evaluateText(sh, itemsOf(sh, name).get(key) ?? '');
  }
  if (name) return yield* evaluateText(sh, valueOf(sh, name) ?? '');
  if (!parts) return parseNumber(value) ?? malformed(sh);
  const out = new Fields(null);
  yield* expandParts(sh, parts, out, 'double');
  return yield* evaluateText(sh, out.finish()[0]?.text ?? '');
}

function* assign(sh: Shell, target: ArithmeticExpression, value: bigint): Task<bigint> {
  const [, name, index] = (target.type === 'ArithmeticWord' && VARIABLE.exec(target.value)) || [];
  if (!name) malformed(sh);
  if (index) {
    const old = sh.variables.find(name);
    const key = old.isAssociative ? index : String(yield* evaluateText(sh, index.replace(/^\$/, '')));
    sh.variables.put(name, { ...old, value: undefined, items: new Map(itemsOf(sh, name)).set(key, String(value)) });
  } else sh.assign(name, String(value));
  return value;
}

function apply(sh: Shell, operator: string, left: bigint, right: bigint): bigint {
  if (right === 0n && (operator === '/' || operator === '%')) {
    sh.abort({ ash: 'divide by zero', dash: 'arithmetic expression: division by zero', bash: 'division by 0' });
  }
  return BigInt.asIntN(64, BigInt((OPERATORS[operator] ?? malformed(sh))(left, right)));
}

function* evaluateNode(sh: Shell, node: ArithmeticExpression): Task<bigint> {
  switch (node.type) {
    case 'ArithmeticWord':
      return yield* evaluateWord(sh, node);
    case 'ArithmeticCommandExpansion':
      return yield* evaluateText(sh, yield* substitute(sh, node.script));
    case 'ArithmeticGroup':
      return yield* evaluate(sh, node.expression);
    case 'ArithmeticTernary':
      return yield* evaluate(sh, (yield* evaluate(sh, node.test)) ? node.consequent : node.alternate);
    case 'ArithmeticUnary': {
      const { operator, operand, prefix } = node;
      const value = yield* evaluate(sh, operand);
      if (operator.length === 1) return { '-': -value, '!': BigInt(!value), '~': ~value }[operator] ?? value;
      const stepped = yield* assign(sh, operand, value + (operator === '++' ? 1n : -1n));
      return prefix ? stepped : value;
    }
    case 'ArithmeticBinary': {
      const { operator, left, right } = node;
      if (operator === '=') return yield* assign(sh, left, yield* evaluate(sh, right));
      const first = yield* evaluate(sh, left);
      if (operator === '&&') return BigInt(first !== 0n && (yield* evaluate(sh, right)) !== 0n);
      if (operator === '||') return BigInt(first !== 0n || (yield* evaluate(sh, right)) !== 0n);
      const second = yield* evaluate(sh, right);
      if (operator in OPERATORS) return apply(sh, operator, first, second);
      return yield* assign(sh, left, apply(sh, operator.slice(0, -1), first, second));
    }
  }
}

export function* evaluate(sh: Shell, node: ArithmeticExpression | undefined): Task<bigint> {
  if (!node) return 0n;
  if (++sh.depth > MAX_DEPTH) sh.abort('expression recursion loop detected');
  const value = yield* evaluateNode(sh, node);
  sh.depth--;
  return value;
}
