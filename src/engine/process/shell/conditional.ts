import type { TestBinaryExpression, TestCommand, TestExpression } from 'unbash';
import type { Task } from '../../clock/task.ts';
import { isUnknown } from '../kernel/unknown.ts';
import { escapeRegExp, posixRegExp } from '../programs/text/regexp.ts';
import { BadTest, testBinary, testUnary } from '../programs/test.ts';
import { evaluateText } from './arithmetic.ts';
import { matcherFor } from './patterns.ts';
import type { Shell } from './shell.ts';
import { listToItems } from './values.ts';
import { expandPattern, expandText } from './words.ts';

function* compare(sh: Shell, { operator, left, right }: TestBinaryExpression): Task<boolean> {
  const subject = yield* expandText(sh, left);
  if (operator === '=~' && !isUnknown(subject)) {
    const match = posixRegExp(yield* expandPattern(sh, right, escapeRegExp), true)?.exec(subject);
    sh.variables.put('BASH_REMATCH', { items: listToItems([...(match ?? [])].map((group) => group ?? '')) });
    return Boolean(match);
  }
  if (/^(==?|!=)$/.test(operator) && !isUnknown(subject)) {
    return matcherFor(yield* expandPattern(sh, right))(subject) !== (operator === '!=');
  }
  const other = yield* expandText(sh, right);
  if (sh.syntax !== 'bash' || !/^-(eq|ne|[lg][te])$/.test(operator) || isUnknown(subject + other)) {
    return testBinary(sh.proc, subject, operator, other);
  }
  return testBinary(
    sh.proc,
    String(yield* evaluateText(sh, subject)),
    operator,
    String(yield* evaluateText(sh, other)),
  );
}

function* holds(sh: Shell, node: TestExpression): Task<boolean> {
  switch (node.type) {
    case 'TestGroup':
      return yield* holds(sh, node.expression);
    case 'TestNot':
      return (yield* holds(sh, node.operand)) !== (node.negations.length % 2 === 1);
    case 'TestLogical':
      for (const operand of node.operands)
        if ((yield* holds(sh, operand)) === (node.operator === '||')) return node.operator === '||';
      return node.operator === '&&';
    case 'TestBinary':
      return yield* compare(sh, node);
    case 'TestUnary': {
      const operand = yield* expandText(sh, node.operand);
      return node.operator === '-v'
        ? sh.variables.get(operand) !== undefined
        : testUnary(sh.proc, node.operator, operand);
    }
  }
}

/** `[[ ... ]]` */
export function* runConditional(sh: Shell, node: TestCommand): Task<number> {
  sh.at(node);
  if (sh.syntax === 'dash') return sh.complain('[[: not found', 127);
  try {
    return (yield* holds(sh, node.expression)) ? 0 : 1;
  } catch (error) {
    if (error instanceof BadTest) return sh.proc.fail(error.message, 2);
    throw error;
  }
}
