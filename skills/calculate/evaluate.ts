import type Fraction from 'fraction.js';
import {
  amountOf,
  factorial,
  fractionOf,
  FUNCTIONS,
  nonZero,
  pi,
  power,
  type Amount,
} from './numbers.ts';
import { NotASum, type Operator, type Sum, type Term } from './parse.ts';
import { isMoney, type Unit } from './units.ts';

export interface Quantity extends Amount {
  unit?: Unit;
}

export function evaluate({ term, target }: Sum): Quantity {
  const result = valueOf(term);
  if (target === undefined) return result;
  if (target === 'percent') return amountOf(plain(result).value.mul(100), result);
  const [unit, smaller] = target;
  if (
    smaller &&
    (smaller.kind !== unit.kind || unit.kind === 'temperature' || sizeOf(smaller).gte(sizeOf(unit)))
  )
    throw new NotASum();
  return convert(result, unit);
}

function sizeOf({ size }: Unit): Fraction {
  const [top = '', bottom = '1'] = size.split('/');
  return fractionOf(top).div(fractionOf(bottom));
}

export function convert(quantity: Quantity, to: Unit): Quantity {
  const { unit: from, value } = quantity;
  if (!from) throw new NotASum(`Say which unit to convert to ${to.many}.`);
  if (from.kind !== to.kind)
    throw new NotASum(
      isMoney(from) || isMoney(to)
        ? "I don't know exchange rates."
        : `I can't convert ${from.kind} to ${to.kind}.`,
    );
  const absolute = value.add(fractionOf(from.zero ?? '0')).mul(sizeOf(from));
  return {
    ...amountOf(absolute.div(sizeOf(to)).sub(fractionOf(to.zero ?? '0')), quantity),
    unit: to,
  };
}

function plain(quantity: Quantity): Amount {
  if (quantity.unit) throw new NotASum(`I can't do that with ${quantity.unit.many}.`);
  return quantity;
}

function valueOf(term: Term): Quantity {
  if (term.is === 'number') return amountOf(fractionOf(term.digits));
  if (term.is === 'pi') return pi();
  if (term.is === 'operation') {
    const [left, right] = [valueOf(term.left), valueOf(term.right)];
    // "80 plus 15 percent" means 15 percent of the 80, as on a pocket calculator.
    const isShare =
      '+-'.includes(term.operator) && term.right.is === 'percent' && !isPercentage(term.left);
    // "3 of 12" could be a product or a quotient.
    if (term.operator === 'of' && term.left.is === 'number' && left.value.gte(1))
      throw new NotASum();
    return operate(term.operator, left, isShare ? operate('*', left, right) : right);
  }
  const inner = valueOf(term.of);
  switch (term.is) {
    case 'negative':
      return { ...inner, value: inner.value.neg() };
    case 'percent':
      return amountOf(plain(inner).value.div(100), inner);
    case 'factorial':
      return factorial(plain(inner));
    case 'function':
      return FUNCTIONS[term.name](plain(inner));
    case 'measure':
      return { ...plain(inner), unit: term.unit };
  }
}

function isPercentage(term: Term): boolean {
  return term.is === 'operation'
    ? isPercentage(term.left) && isPercentage(term.right)
    : term.is === 'percent';
}

function operate(operator: Operator, left: Quantity, right: Quantity): Quantity {
  // Twice a temperature, or the sum of two, depends on the scale.
  if ([left, right].some(({ unit }) => unit?.kind === 'temperature'))
    throw new NotASum('I can only convert temperatures.');
  if (operator === '^') return power(plain(left), plain(right));
  const result = (value: Fraction, unit?: Unit): Quantity => ({
    ...amountOf(value, left, right),
    unit,
  });
  if (operator === '*' || operator === 'of')
    return result(
      left.value.mul((left.unit ? plain(right) : right).value),
      left.unit ?? right.unit,
    );
  if (operator === '/' && !right.unit)
    return result(left.value.div(nonZero(right.value)), left.unit);
  const { value } = left.unit ? convert(right, left.unit) : plain(right);
  if (operator === '/') return result(left.value.div(nonZero(value)));
  if (operator === 'mod')
    return result(left.value.sub(left.value.div(nonZero(value)).floor().mul(value)), left.unit);
  return result(operator === '+' ? left.value.add(value) : left.value.sub(value), left.unit);
}
