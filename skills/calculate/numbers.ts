// Does arithmetic on exact fractions. Only roots, logarithms, pi and very long fractions are approximated, and the result then says so.
import { Decimal } from 'decimal.js';
import Fraction from 'fraction.js';
import type { FunctionName } from './parse.ts';

/** No number grows past this many digits, so every step is quick and a sum needs no thread of its own. */
const MAX_DIGITS = 300;
const LIMIT = 10n ** BigInt(MAX_DIGITS);
const MAX_FACTORIAL = 166;
/** A larger exponent would magnify the rounding of its base into the digits that are shown. */
const MAX_ROUNDED_EXPONENT = 1e15;

export const Precise = Decimal.clone({ precision: 40 });

export interface Amount {
  value: Fraction;
  isExact: boolean;
}

const tooLarge = (): Error =>
  new Error(`That needs more than ${MAX_DIGITS} digits, which is my limit.`);
const noAnswer = (): Error => new Error('That has no answer among the real numbers.');

export const decimalOf = ({ s, n, d }: Fraction): Decimal =>
  new Precise(String(s * n)).div(String(d));

export function fractionOf(digits: string | Decimal): Fraction {
  const decimal = new Precise(digits);
  const isLost = decimal.isZero() && typeof digits === 'string' && /^[^e]*[1-9]/.test(digits);
  if (!decimal.isFinite() || isLost || Math.abs(decimal.e) > MAX_DIGITS) throw tooLarge();
  const [whole = '', decimals = ''] = decimal.toFixed().split('.');
  return new Fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
}

const fits = ({ n, d }: Fraction): boolean => n < LIMIT && d < LIMIT;

/** A fraction of ordinary size whose digits have grown too many is rounded. */
export function amountOf(value: Fraction, ...from: Amount[]): Amount {
  if (!fits(value)) return approximately(decimalOf(value));
  return { value, isExact: from.every(({ isExact }) => isExact) };
}

function approximately(decimal: Decimal): Amount {
  if (decimal.isNaN()) throw noAnswer();
  const value = fractionOf(decimal);
  if (!fits(value)) throw tooLarge();
  return { value, isExact: false };
}

export const pi = (): Amount => approximately(Precise.acos(-1));

export function nonZero(divisor: Fraction): Fraction {
  if (divisor.n === 0n) throw new Error("You can't divide by zero.");
  return divisor;
}

export function power(base: Amount, exponent: Amount): Amount {
  const [x, y] = [base.value, exponent.value];
  if (y.s < 0n) nonZero(x);
  if (y.d === 1n) {
    // The size is worked out first, since the power itself could take hours.
    const digits = Math.log10(Number(x.n > x.d ? x.n : x.d)) * Number(y.n);
    if (digits <= MAX_DIGITS) return amountOf(x.pow(y), base, exponent);
  } else if (x.s < 0n && y.d % 2n === 1n) {
    const positive = power({ ...base, value: x.neg() }, exponent);
    return y.n % 2n === 0n ? positive : { ...positive, value: positive.value.neg() };
  } else if (x.s > 0n && y.d <= MAX_DIGITS) {
    const [top, bottom] = [wholeRoot(x.n, y.d), wholeRoot(x.d, y.d)];
    if (top !== undefined && bottom !== undefined)
      return power(amountOf(new Fraction(top, bottom), base), { ...exponent, value: y.mul(y.d) });
  }
  if (y.abs().gt(MAX_ROUNDED_EXPONENT)) throw tooLarge();
  const result = decimalOf(x).pow(decimalOf(y));
  if (result.isZero() && x.n !== 0n) throw tooLarge();
  return approximately(result);
}

function wholeRoot(number: bigint, degree: bigint): bigint | undefined {
  const root = BigInt(Precise.pow(String(number), Precise.div(1, String(degree))).toFixed(0));
  return root ** degree === number ? root : undefined;
}

export function factorial(amount: Amount): Amount {
  const { s, n, d } = amount.value;
  if (s < 0n || d !== 1n) throw new Error('Only a whole number from zero up has a factorial.');
  if (n > MAX_FACTORIAL) throw tooLarge();
  let product = 1n;
  for (let factor = 2n; factor <= n; factor++) product *= factor;
  return amountOf(new Fraction(product), amount);
}

function logarithm(amount: Amount, base?: 10): Amount {
  if (amount.value.lte(0)) throw noAnswer();
  const decimal = decimalOf(amount.value);
  const result = approximately(base ? decimal.log(base) : decimal.ln());
  const isWhole = amount.value.equals(fractionOf(Precise.pow(base ?? 1, decimal.e)));
  return isWhole ? amountOf(result.value, amount) : result;
}

export const FUNCTIONS: Record<FunctionName, (amount: Amount) => Amount> = {
  sqrt: (amount) => power(amount, amountOf(new Fraction(1, 2))),
  cbrt: (amount) => power(amount, amountOf(new Fraction(1, 3))),
  abs: (amount) => amountOf(amount.value.abs(), amount),
  round: (amount) => amountOf(amount.value.abs().round().mul(amount.value.s)),
  ln: (amount) => logarithm(amount),
  log10: (amount) => logarithm(amount, 10),
};
