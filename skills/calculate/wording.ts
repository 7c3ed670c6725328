// Words a sum and its answer so that they sound right aloud.
import { convert, type Quantity } from './evaluate.ts';
import { PARTS } from './number-words.ts';
import { decimalOf, fractionOf } from './numbers.ts';
import { PRECEDENCE, type FunctionName, type Operator, type Sum, type Term } from './parse.ts';
import { isMoney, type Unit } from './units.ts';

/** An exact answer with no more decimals than this is given whole. */
const MAX_EXACT_DECIMALS = 6;
const MAX_PLAIN_DIGITS = 21;

const OPERATORS: Record<Operator, string> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
  mod: 'modulo',
  of: 'of',
  '^': 'to the power of',
};
const FUNCTIONS: Record<FunctionName, string> = {
  sqrt: 'the square root of',
  cbrt: 'the cube root of',
  abs: 'the absolute value of',
  round: 'the whole number nearest to',
  ln: 'the natural logarithm of',
  log10: 'the base 10 logarithm of',
};

const grouped = (digits: string): string =>
  digits.replace(/^\d{4,}/, (whole) => BigInt(whole).toLocaleString('en-US'));
const signed = (digits: string): string =>
  digits.replace(/^-?(.*)/, (all, rest: string) => (all === rest ? '' : 'minus ') + grouped(rest));
const withUnit = (number: string, unit: Unit | undefined): string =>
  unit ? `${number} ${number === '1' ? unit.one : unit.many}` : number;

function sayDigits(digits: string): string {
  const [mantissa = '', exponent] = digits.split('e');
  return (
    signed(mantissa) +
    (exponent ? ` times 10 to the power of ${signed(exponent.replace('+', ''))}` : '')
  );
}

/** Words a simple fraction, such as "3 quarters" or "1 and a half". */
function sayFraction(term: Term): string | undefined {
  if (term.is !== 'operation' || term.left.is !== 'number') return undefined;
  const { operator, left, right } = term;
  const rest = operator === '+' && sayFraction(right);
  if (rest && right.is === 'operation' && right.operator === '/')
    return `${left.digits} and ${rest}`;
  const part = operator === '/' && right.is === 'number' && PARTS[Number(right.digits)];
  if (!part || !/^\d$/.test(left.digits) || Number(left.digits) >= PARTS.indexOf(part))
    return undefined;
  return left.digits === '1'
    ? `${part === 'eighth' ? 'an' : 'a'} ${part}`
    : `${left.digits} ${part}s`;
}

/** Brackets can't be heard, so a part that needs them is introduced and followed by a pause. */
function sayPart(term: Term, precedence = Infinity): string {
  if (term.is !== 'operation' || PRECEDENCE[term.operator] >= precedence) return sayTerm(term);
  return sayFraction(term) ?? `the result of ${sayTerm(term)},`;
}

function sayOperation({ operator, left, right }: Extract<Term, { is: 'operation' }>): string {
  const precedence = PRECEDENCE[operator];
  if (operator === '^') {
    const base = left.is === 'negative' ? `${sayTerm(left)}, all` : sayPart(left);
    const word = right.is === 'number' && { 2: 'squared', 3: 'cubed' }[right.digits];
    return `${base} ${word || `${OPERATORS[operator]} ${sayPart(right, precedence)}`}`;
  }
  const first = (operator === '+' ? sayFraction(left) : undefined) ?? sayPart(left, precedence);
  return `${first} ${OPERATORS[operator]} ${sayPart(right, precedence + 1)}`;
}

function sayTerm(term: Term): string {
  switch (term.is) {
    case 'number':
      return sayDigits(term.digits);
    case 'pi':
      return 'pi';
    case 'negative':
      return `minus ${sayPart(term.of)}`;
    case 'percent':
    case 'factorial':
      return `${sayPart(term.of)} ${term.is}`;
    case 'function':
      if (term.name === 'abs' && term.of.is === 'operation' && term.of.operator === '-')
        return `the difference between ${sayPart(term.of.left)} and ${sayPart(term.of.right)}`;
      return `${FUNCTIONS[term.name]} ${sayPart(term.of)}`;
    case 'measure': {
      const isPart = sayFraction(term.of)?.includes(' and ') === false;
      const article = /^(?:[aeio]|hour)/.test(term.unit.one) && !isMoney(term.unit) ? 'an' : 'a';
      return isPart
        ? `${sayPart(term.of).replace('a half', 'half')} of ${article} ${term.unit.one}`
        : withUnit(sayPart(term.of), term.unit);
    }
    case 'operation':
      return sayOperation(term);
  }
}

/** A measure is rounded to two decimals and a plain number to four, but a small one keeps three significant digits. */
function rounded({ value, isExact, unit }: Quantity): { words: string; isRounded: boolean } {
  const decimal = decimalOf(value);
  const isCash = unit !== undefined && isMoney(unit);
  const isShort = isExact && !isCash && decimal.decimalPlaces() <= MAX_EXACT_DECIMALS;
  const isExtreme = decimal.e >= MAX_PLAIN_DIGITS || decimal.e < -MAX_EXACT_DECIMALS;
  const places = Math.max(unit ? 2 : 4, isCash && decimal.e > -3 ? 0 : 2 - decimal.e);
  let digits = (isShort ? decimal : decimal.toDecimalPlaces(places)).toFixed();
  if (isExtreme) digits = decimal.toSignificantDigits(5).toExponential();
  else if (isCash) digits = digits.replace(/\.\d$/, '$&0');
  return {
    words: withUnit(sayDigits(digits), unit),
    isRounded: !isExact || !fractionOf(digits).equals(value),
  };
}

function inTwoUnits(result: Quantity, larger: Unit, smaller: Unit): ReturnType<typeof rounded> {
  // Rounding comes first, so that the answer is never 5 feet 12 inches.
  const exact = convert(result, smaller);
  const near = exact.value.abs().round(1);
  const { value } = convert({ ...exact, value: near }, larger);
  const rest = convert({ ...result, value: value.mod(1) }, smaller);
  const parts = [{ ...result, value: value.floor() }, rest].map((part) => rounded(part).words);
  return {
    words: (result.value.s < 0n ? 'minus ' : '') + parts.join(' '),
    isRounded: !exact.isExact || !near.equals(exact.value.abs()),
  };
}

/** A converted measure is said to three significant digits, or to the nearest whole one, unless it is short and exact. */
function roundedForSpeech(result: Quantity): ReturnType<typeof rounded> {
  const decimal = decimalOf(result.value);
  if (decimal.decimalPlaces() <= 2 || (result.unit && isMoney(result.unit))) return rounded(result);
  const value = fractionOf(decimal.toDecimalPlaces(Math.max(0, 2 - decimal.e)));
  return rounded({ ...result, value, isExact: result.isExact && value.equals(result.value) });
}

/** `sum` and `answer` are the two halves of "15 percent of 80 is 12". The card has `shown`, which may have more digits. */
export interface Answer {
  sum: string;
  answer: string;
  shown: string;
}

export function sayAnswer({ term, target }: Sum, result: Quantity): Answer {
  const [larger, smaller] = Array.isArray(target) ? target : [];
  const full = larger && smaller ? inTwoUnits(result, larger, smaller) : rounded(result);
  const say = ({ words, isRounded }: typeof full): string =>
    `${isRounded ? 'about ' : ''}${words}${target === 'percent' ? ' percent' : ''}`;
  const sum = sayTerm(term).replace(/,+/g, ',').replace(/,$/, '');
  return {
    sum: sum.charAt(0).toUpperCase() + sum.slice(1),
    answer: say(larger && !smaller ? roundedForSpeech(result) : full),
    shown: say(full),
  };
}

/** The model may go on to use the number, so it gets more digits than are worth saying. */
export function fullDigits({ value, isExact }: Quantity): string {
  return isExact && value.d === 1n
    ? String(value.s * value.n)
    : decimalOf(value).toSignificantDigits(20).toString();
}
