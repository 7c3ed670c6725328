// This file writes numbers as people do: small ones in words, and amounts, times and dates in digits.
import type { NumberStyle } from './language.ts';
import { NumberWords, type Found } from './number-words.ts';
import {
  dateAt,
  englishOrdinal,
  streetNumberAt,
  timeAt,
  yearAt,
  type Reading,
} from './times-and-dates.ts';
import { followsOn, nextWord, rewrite, textFrom, type Rewrite, type Word } from './words.ts';

const NO_BREAK_SPACE = '\u00a0';
const FEWEST_DIGITS_IN_A_ROW = 4;
const readers = new WeakMap<NumberStyle, NumberWords>();

export function numberWordsOf(style: NumberStyle): NumberWords {
  const reader = readers.get(style) ?? new NumberWords(style);
  readers.set(style, reader);
  return reader;
}

export function writeNumbers(words: readonly Word[], style: NumberStyle): Word[] {
  const reading = { words, style, numbers: numberWordsOf(style) };
  let keptUntil = 0;
  return rewrite(words, (start) => {
    if (start < keptUntil) return undefined;
    const date = dateAt(reading, start);
    if (date) return date;
    const number = reading.numbers.cardinal(words, start);
    const word = words[start];
    if (!word || !(number ?? /^(?:\d|oh$|double$)/.test(word.lower)))
      return ordinalAt(reading, start);
    // A capital in the middle of a sentence makes it a name, as in "Ocean's Eleven".
    const isName = !word.isFirst && /^\p{Lu}/u.test(word.text) && style.locale !== 'de-DE';
    const found = isName
      ? undefined
      : (digitsAt(reading, start) ??
        streetNumberAt(reading, start) ??
        timeAt(reading, start) ??
        yearAt(reading, start) ??
        ordinalAt(reading, start) ??
        amountAt(reading, start, number));
    if (!found && number && !style.articles.has(word.lower))
      keptUntil = endOfRun(reading, number.end);
    return found;
  });
}

/** Gives the end of the numbers that follow each other from `start` on, as in "fifty fifty". */
function endOfRun({ words, numbers }: Reading, start: number): number {
  let end = start;
  while (followsOn(words, end)) {
    const next = numbers.small(words, end);
    if (!next) break;
    end = next.end;
  }
  return end;
}

/** Reads a phone number or a code, which is said digit by digit, or in French two digits at a time. */
function digitsAt({ words, style, numbers }: Reading, start: number): Rewrite | undefined {
  const groups = [''];
  let end = start;
  let found: Rewrite | undefined;
  const inPairs = style.locale === 'fr-FR' && words[start]?.lower === 'zéro';
  while (
    end === start ||
    followsOn(words, end) ||
    (words[end - 1]?.closing === ',' && (groups.at(-1)?.length ?? 0) >= 3)
  ) {
    const lower = words[end]?.lower ?? '';
    const repeats = lower === 'double' ? 2 : lower === 'triple' ? 3 : 1;
    const at = repeats > 1 ? end + 1 : end;
    const said = words[at]?.lower ?? '';
    const isOdd = (said === 'oh' && style.locale === 'en-US') || (said === 'un' && inPairs);
    const digit = isOdd ? { value: said === 'oh' ? 0 : 1, end: at + 1 } : numbers.small(words, at);
    if (!digit || /^\d/.test(said) || (digit.value > 9 && !inPairs)) break;
    if (end > start && !followsOn(words, end)) groups.push('');
    groups.push(`${groups.pop() ?? ''}${String(digit.value).repeat(repeats)}`);
    end = digit.end;
    const text = groups.join(' ');
    const fewest =
      style.labels.has(words[start - 1]?.lower ?? '') || words[start - 1]?.lower === 'number'
        ? 3
        : FEWEST_DIGITS_IN_A_ROW;
    if (text.length >= fewest && (groups.at(-1)?.length ?? 0) >= 2)
      found = { end, text: inPairs && text.length === 10 ? text.replace(/..(?=.)/g, '$& ') : text };
  }
  return found;
}

/** Writes "twenty first" as "21st". An ordinal of one word stays a word, unless it counts centuries or streets. */
function ordinalAt({ words, style, numbers }: Reading, start: number): Rewrite | undefined {
  const found = style.locale === 'en-US' ? numbers.ordinal(words, start) : undefined;
  if (!found) return undefined;
  const { value, end } = found;
  const isCounted = /^(?:century|street|avenue|floor|birthday|anniversary)$/.test(
    nextWord(words, end),
  );
  if (value < 10 || (!isCounted && (value < 20 || value % 10 === 0))) return undefined;
  // "A thirty second delay" is about seconds.
  if (
    value % 10 === 2 &&
    !isCounted &&
    !/^(?:the|my|your|his|her|our|their|its)$/.test(words[start - 1]?.lower ?? '')
  )
    return undefined;
  return { end, text: englishOrdinal(value) };
}

interface Amount extends Found {
  digits: string;
  /** It has decimals or millions, so it is never left in words. */
  needsDigits?: boolean;
}

function amountAt(reading: Reading, start: number, number: Found | undefined): Rewrite | undefined {
  const { words, style } = reading;
  const amount = readAmount(reading, start, number);
  if (!amount) return undefined;
  const { value, digits, end } = amount;
  const after = textFrom(words, end);
  const percent = style.percent.exec(after)?.[0];
  if (percent)
    return {
      end: end + percent.split(' ').length,
      text: style.locale === 'en-US' ? `${digits}%` : `${digits}${NO_BREAK_SPACE}%`,
    };
  const first = words[start]?.lower ?? '';
  if (style.articles.has(first) && end === start + 1) return undefined;
  const money = moneyAfter(reading, start, amount);
  if (money || !number) return money;
  const previous = followsOn(words, start) ? (words[start - 1]?.lower ?? '') : '';
  const isLabel =
    style.labels.has(previous) &&
    !/^(?:of|another|more|day|time|at|by)$/.test(nextWord(words, end));
  if (isLabel) return { end, text: amount.needsDigits ? digits : String(value) };
  if (amount.needsDigits || style.units.test(after)) return { end, text: digits };
  // "A hundred times" and "mille mercis" aren't counts.
  const wordCount = end - start - Number(style.articles.has(first));
  const isFigureOfSpeech =
    wordCount === 1 && /^100+$/.test(String(value)) && !/^ein\p{L}/u.test(first);
  if (isFigureOfSpeech || endOfRun(reading, end) > end) return undefined;
  const partner = partnerOf(reading, start, end);
  const [least, largest] = [Math.min(value, partner ?? value), Math.max(value, partner ?? value)];
  const isSmall = least < style.digitsFrom && (largest <= 20 || largest % 100 === 0);
  return isSmall || (value === 1 && partner !== undefined) ? undefined : { end, text: digits };
}

/** Gives the other number of a pair such as "nine or ten", since both are written the same way. */
function partnerOf(
  { words, style, numbers }: Reading,
  start: number,
  end: number,
): number | undefined {
  if (style.ranges.has(nextWord(words, end)) && followsOn(words, end + 1))
    return numbers.small(words, end + 1)?.value;
  const isSecond = followsOn(words, start) && style.ranges.has(nextWord(words, start - 1));
  return isSecond && !/^\d/.test(words[start - 2]?.lower ?? '') && !numbers.small(words, start - 3)
    ? numbers.small(words, start - 2)?.value
    : undefined;
}

function readAmount(
  reading: Reading,
  start: number,
  number: Found | undefined,
): Amount | undefined {
  const { words, style } = reading;
  const written = /^\d+(?:[.,]\d+)*$/.exec(words[start]?.lower ?? '')?.[0];
  let amount: Amount | undefined = number && {
    ...number,
    digits: grouped(number.value, reading, start, number.end),
  };
  if (written) amount = { value: Number(written), digits: written, end: start + 1 };
  if (!amount) return undefined;
  const isArticle = style.articles.has(words[start]?.lower ?? '') && amount.end === start + 1;
  // "At one point two people left" has no decimals.
  const isIdiom = words[start - 1]?.lower === 'at' && words[start]?.lower === 'one';
  const decimals =
    isIdiom || (isArticle && style.locale === 'en-US')
      ? undefined
      : decimalsAt(reading, amount.end);
  if (decimals)
    amount = {
      ...amount,
      digits: amount.digits + decimals.text,
      end: decimals.end,
      needsDigits: true,
    };
  const scale = (word: string): number =>
    Object.hasOwn(style.otherWords, word) ? (style.otherWords[word] ?? 0) : 0;
  const last = words[amount.end - 1];
  if (last && scale(last.lower) >= 1e6 && amount.value % scale(last.lower) === 0) {
    const isVague = style.articles.has(words[start]?.lower ?? '');
    return {
      ...amount,
      digits: `${amount.value / scale(last.lower)} ${last.text}`,
      needsDigits: !isVague,
    };
  }
  if (scale(nextWord(words, amount.end)) >= 1e6)
    return {
      ...amount,
      digits: `${amount.digits} ${words[amount.end]?.text ?? ''}`,
      end: amount.end + 1,
    };
  return amount;
}

/** English takes several points, for a version such as 2.4.1. */
function decimalsAt(reading: Reading, start: number, mostPoints = 3): Rewrite | undefined {
  const { words, style, numbers } = reading;
  if (mostPoints === 0 || !style.decimalPoint.has(nextWord(words, start))) return undefined;
  let text = '';
  let end = start + 1;
  while (followsOn(words, end)) {
    const next =
      words[end]?.lower === 'oh' ? { value: 0, end: end + 1 } : numbers.small(words, end);
    if (!next) break;
    text += String(next.value);
    end = next.end;
  }
  if (text === '') return undefined;
  const more = decimalsAt(reading, end, mostPoints - 1);
  if (style.locale === 'en-US')
    return { text: `.${text}${more?.text ?? ''}`, end: more?.end ?? end };
  // With a second "comma" it is a list of numbers.
  return more || style.decimalPoint.has(words[start - 2]?.lower ?? '')
    ? undefined
    : { text: `,${text}`, end };
}

/** A year has no separator after its thousands, and outside English no number of four digits has. */
function grouped(value: number, { words, style }: Reading, start: number, end: number): string {
  if (value < 1000) return String(value);
  const isMoney = Object.hasOwn(style.currencies, nextWord(words, end));
  const isYear =
    value > 2000
      ? value < 2100
      : value > 1000 && /^(?:in|year|since|of|by|until)$/.test(words[start - 1]?.lower ?? '');
  if (value < 10_000 && (style.locale !== 'en-US' || (isYear && !isMoney))) return String(value);
  return value.toLocaleString(style.locale).replaceAll('\u202f', NO_BREAK_SPACE);
}

function moneyAfter(
  { words, style, numbers }: Reading,
  start: number,
  amount: Amount,
): Rewrite | undefined {
  const name = nextWord(words, amount.end);
  const sign = Object.hasOwn(style.currencies, name) ? style.currencies[name] : undefined;
  if (!sign) return undefined;
  let end = amount.end + 1;
  const isEnglish = style.locale === 'en-US';
  const near = words
    .slice(Math.max(0, start - 4), end + 2)
    .map(({ lower }) => lower)
    .join(' ');
  if (
    sign === '£' &&
    (nextWord(words, end) === 'of' || /\b(?:weigh|los[et]|gain|heav|light|ounce|lift)/.test(near))
  )
    return undefined;
  if (!isEnglish && /\p{L}/u.test(amount.digits)) return undefined;

  let { digits } = amount;
  const hasAnd = /^(?:and|et|und|con|y)$/.test(nextWord(words, end));
  const centsStart = hasAnd ? end + 1 : end;
  const cents =
    followsOn(words, centsStart) && !amount.needsDigits && Number.isInteger(amount.value)
      ? numbers.small(words, centsStart)
      : undefined;
  if (cents) {
    const unit = nextWord(words, cents.end);
    const isNamed = /^(?:cents?|pence|centimes?|céntimos?|centavos?)$/.test(unit);
    const isBare = (!hasAnd || nextWord(words, end) === 'con') && cents.value >= 10;
    if (isNamed || isBare) {
      digits += `${isEnglish ? '.' : ','}${String(cents.value).padStart(2, '0')}`;
      end = cents.end + (isNamed ? 1 : 0);
    }
  }
  return { end, text: isEnglish ? sign + digits : `${digits}${NO_BREAK_SPACE}${sign}` };
}
