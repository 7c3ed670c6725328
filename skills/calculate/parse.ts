// Turns an expression into a tree that can hold nothing but numbers, units and the operations named here.
import jsep from 'jsep';
import { UNITS, type Unit } from './units.ts';

const MAX_CHARACTERS = 1000;

/** A higher number binds more tightly. */
export const PRECEDENCE = { '+': 9, '-': 9, '*': 10, '/': 10, mod: 10, of: 11, '^': 12 };
export type Operator = keyof typeof PRECEDENCE;
const FUNCTIONS = ['sqrt', 'cbrt', 'abs', 'round', 'ln', 'log10'] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

export type Term =
  | { is: 'number'; digits: string }
  | { is: 'pi' }
  | { is: 'negative' | 'percent' | 'factorial'; of: Term }
  | { is: 'function'; name: FunctionName; of: Term }
  | { is: 'measure'; unit: Unit; of: Term }
  | { is: 'operation'; operator: Operator; left: Term; right: Term };

export interface Sum {
  term: Term;
  /** The answer is wanted as a percentage, in a unit, or in two such as feet and inches. */
  target?: 'percent' | [Unit, Unit?];
}

/** The words are no sum at all, as opposed to a sum that has no answer. */
export class NotASum extends Error {
  constructor(
    message = 'I can work out arithmetic, percentages and units, such as "15% of 80" or "5 miles to km", but not that.',
  ) {
    super(message);
  }
}

/** The parser binds a sign more tightly than a power, which would make -2^2 positive. So a sign becomes this operator. */
const SIGN = '~';

jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
for (const [operator, precedence] of Object.entries(PRECEDENCE))
  jsep.addBinaryOp(operator, precedence, operator === '^');
jsep.addBinaryOp(SIGN, PRECEDENCE['^'], true);
// The parser runs the hook after this one for a number only if a hook has read that number.
jsep.hooks.add('gobble-token', function readNumber(env) {
  if (/\d/.test(this.char)) env.node = this.gobbleNumericLiteral();
});
jsep.hooks.add('after-token', function readSuffixes(env) {
  while (env.node) {
    this.gobbleSpaces();
    const [suffix = ''] = /^(?:%|!(?!!)|[a-z_]+)/.exec(this.expr.slice(this.index)) ?? [];
    if (suffix !== '%' && suffix !== '!' && !UNITS.has(suffix)) return;
    this.index += suffix.length;
    env.node = { type: 'UnaryExpression', operator: suffix, argument: env.node, prefix: false };
  }
});

export function parse(expression: string): Sum {
  if (expression.length > MAX_CHARACTERS) throw new NotASum('That sum is too long for me.');
  const [, sum = expression, first, second] =
    /^(.*) to (\w+)(?: and (\w+))?$/.exec(expression) ?? [];
  const term = termOf(
    treeOf(sum.replace(/(?<=(?:^|[-+*/^(]|\bof|\bmod) *)-/g, ` 0 ${SIGN} `), sum),
  );
  if (first === undefined) return { term };
  if (first === 'percent' && second === undefined) return { term, target: first };
  return { term, target: [unitOf(first), second === undefined ? undefined : unitOf(second)] };
}

function treeOf(source: string, original: string): jsep.Expression {
  if (!/^[\w .+*/^()%!-]+$/.test(original)) throw new NotASum();
  try {
    return jsep(source);
  } catch {
    throw new NotASum();
  }
}

function unitOf(id: string): Unit {
  const unit = UNITS.get(id);
  if (!unit) throw new NotASum();
  return unit;
}

function termOf(expression: jsep.Expression): Term {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number')
    return { is: 'number', digits: node.raw };
  if (node.type === 'Identifier' && node.name === 'pi') return { is: 'pi' };
  if (node.type === 'UnaryExpression') {
    const of = termOf(node.argument);
    if (node.operator === '%') return { is: 'percent', of };
    return node.operator === '!'
      ? { is: 'factorial', of }
      : { is: 'measure', unit: unitOf(node.operator), of };
  }
  if (node.type === 'BinaryExpression') {
    const right = termOf(node.right);
    if (node.operator === SIGN) return { is: 'negative', of: right };
    return { is: 'operation', operator: node.operator as Operator, left: termOf(node.left), right };
  }
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier') {
    const name = FUNCTIONS.find((known) => known === node.callee.name);
    const [argument, another] = node.arguments;
    if (name && argument && !another) return { is: 'function', name, of: termOf(argument) };
  }
  throw new NotASum();
}
