// This file writes the numbers that are said in parts: times, dates, years and house numbers.
import type { NumberStyle } from './language.ts';
import type { Found, NumberWords } from './number-words.ts';
import { followsOn, nextWord, textFrom, type Rewrite, type Word } from './words.ts';

const DECADES = 'twenties thirties forties fifties sixties seventies eighties nineties'.split(' ');

export interface Reading {
  words: readonly Word[];
  style: NumberStyle;
  numbers: NumberWords;
}

const ORDINAL_ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ORDINAL_RULES = new Intl.PluralRules('en', { type: 'ordinal' });
const STREET =
  /^(?:\p{Lu}\S* ){1,2}(?:Street|Road|Avenue|Lane|Drive|Boulevard|Way|Place|Court|Square|Terrace|Close|Crescent|Gardens|St|Rd|Ave)\b/u;

export function englishOrdinal(value: number): string {
  return `${value}${ORDINAL_ENDINGS[ORDINAL_RULES.select(value)] ?? 'th'}`;
}

/** Reads the last two digits of a time or a year, as in "oh five" and "thirty". */
function twoDigitsAt({ words, numbers }: Reading, start: number): Found | undefined {
  if (!followsOn(words, start)) return undefined;
  const hasZero = /^(?:oh?|zero)$/.test(words[start]?.lower ?? '') && followsOn(words, start + 1);
  const found = numbers.small(words, hasZero ? start + 1 : start);
  return found && found.value < 10 === hasZero ? found : undefined;
}

const padded = ({ value }: Found): string => String(value).padStart(2, '0');

export function timeAt(reading: Reading, start: number): Rewrite | undefined {
  const { words, style, numbers } = reading;
  const isOne = /^(?:une|ein)$/.test(words[start]?.lower ?? '');
  const hour = isOne ? { value: 1, end: start + 1 } : numbers.small(words, start);
  if (!hour || hour.value > 24) return undefined;
  const previous = words[start - 1]?.lower ?? '';
  if (style.locale === 'en-US') return englishTime(reading, hour, previous);

  const word = nextWord(words, hour.end);
  const found = followsOn(words, hour.end + 1) ? numbers.small(words, hour.end + 1) : undefined;
  const minutes = found && found.value < 60 ? found : undefined;
  if (style.locale === 'de-DE')
    return word === 'uhr' && minutes
      ? { end: minutes.end, text: `${hour.value}:${padded(minutes)} Uhr` }
      : undefined;
  if (style.locale === 'fr-FR') {
    if (!/^heures?$/.test(word)) return undefined;
    if (minutes) return { end: minutes.end, text: `${hour.value}\u00a0h\u00a0${padded(minutes)}` };
    const isTimeOfDay =
      hour.value >= 10 &&
      /^(?:à|vers|dès|jusqu'à)$/.test(previous) &&
      !/^(?:et|moins|de|d'.*)$/.test(nextWord(words, hour.end + 1));
    return isTimeOfDay && !/^\d/.test(words[start]?.lower ?? '')
      ? { end: hour.end + 1, text: `${hour.value}\u00a0h` }
      : undefined;
  }
  const past = word === 'y' ? minutes : twoDigitsAt(reading, hour.end);
  return previous === 'las' && past && past.value < 60
    ? { end: past.end, text: `${hour.value}:${padded(past)}` }
    : undefined;
}

function englishTime(reading: Reading, hour: Found, previous: string): Rewrite | undefined {
  const { words, style } = reading;
  const found = twoDigitsAt(reading, hour.end);
  const minutes = found && found.value < 60 ? found : undefined;
  const { end } = minutes ?? hour;
  const text = minutes ? `${hour.value}:${padded(minutes)}` : String(hour.value);
  const after = textFrom(words, end);
  if (/^[ap]\.? ?m\b/i.test(after) && !/^am I\b/i.test(after)) return { end, text };
  const isAnnounced =
    /^(?:at|by|until|till|around|before|after|from|to|for|is|it's|about|between|and)$/.test(
      previous,
    );
  const isPlaced =
    /^(?:in the (?:morning|afternoon|evening)|at night|tomorrow|today|tonight)/i.test(after);
  const isAmount =
    style.percent.test(after) || Object.hasOwn(style.currencies, nextWord(words, end));
  // "Is twelve fifty" may be a price, and "by twenty thirty" is a year.
  const isDoubtful = /^(?:for|is|about)$/.test(previous) && (minutes?.value ?? 0) % 15 !== 0;
  const isTime =
    isPlaced || (isAnnounced && !isDoubtful && (hour.value <= 12 || previous === 'at'));
  return minutes && isTime && !isAmount ? { end, text } : undefined;
}

/** Reads an English year that is said in two halves, as in "nineteen eighty four". */
export function yearAt(reading: Reading, start: number): Rewrite | undefined {
  const { words, style, numbers } = reading;
  if (style.locale !== 'en-US' || /^\d/.test(words[start]?.lower ?? '')) return undefined;
  const century = numbers.small(words, start);
  if (!century || century.value < 13 || century.value > 20) return undefined;
  const decade = DECADES.indexOf(nextWord(words, century.end));
  if (decade >= 0) return { end: century.end + 1, text: `${century.value}${decade + 2}0s` };
  const year = twoDigitsAt(reading, century.end);
  return year && { end: year.end, text: `${century.value}${padded(year)}` };
}

export function dateAt(reading: Reading, start: number): Rewrite | undefined {
  const { words, style, numbers } = reading;
  const isEnglish = style.locale === 'en-US';
  if (isEnglish && monthAt(reading, start)) return monthFirst(reading, start);
  const ordinal = numbers.ordinal(words, start);
  const takesCardinal = style.locale === 'fr-FR' || style.locale === 'es-ES';
  const day = ordinal ?? (takesCardinal ? numbers.small(words, start) : undefined);
  if (!day || day.value < 1 || day.value > 31) return undefined;
  const hasOf = /^(?:of|de)$/.test(nextWord(words, day.end));
  const at = hasOf ? day.end + 1 : day.end;
  const month = followsOn(words, at) ? monthAt(reading, at) : undefined;
  // "The first May" and "the second March" may count months.
  if (!month || (isEnglish && !hasOf && day.value < 3)) return undefined;
  if (isEnglish)
    return { end: at + 1, text: `${englishOrdinal(day.value)} ${hasOf ? 'of ' : ''}${month}` };
  const ending = style.locale === 'de-DE' ? '.' : style.locale === 'fr-FR' && ordinal ? 'er' : '';
  return { end: day.end, text: `${day.value}${ending}` };
}

/** In lower case, "may" and "march" are verbs. */
function monthAt({ words, style }: Reading, index: number): string | undefined {
  const word = words[index];
  if (!word || /^(?:may|march)$/.test(word.text)) return undefined;
  return style.months.find(
    (month) => month.length === word.lower.length && month.toLowerCase() === word.lower,
  );
}

function monthFirst(reading: Reading, start: number): Rewrite | undefined {
  const { words, numbers } = reading;
  const at = nextWord(words, start + 1) === 'the' ? start + 2 : start + 1;
  if (!followsOn(words, at) || /^\d/.test(words[at]?.lower ?? '')) return undefined;
  const ordinal = numbers.ordinal(words, at);
  if (!ordinal && (at > start + 1 || yearAt(reading, at))) return undefined;
  const day = ordinal ?? numbers.cardinal(words, at);
  if (!day || day.value < 1 || day.value > 31 || words[at]?.lower === 'a') return undefined;
  const inThousands = numbers.cardinal(words, day.end);
  const year = /^,?$/.test(words[day.end - 1]?.closing ?? '')
    ? (yearAt(reading, day.end) ??
      (inThousands && inThousands.value >= 1900 && inThousands.value < 2100
        ? { end: inThousands.end, text: String(inThousands.value) }
        : undefined))
    : undefined;
  // "In March two people left" and "in May the first guests came" have no day.
  if (!year && words[start - 1]?.lower === 'in') return undefined;
  if (!year && !ordinal && words[start]?.isFirst && nextWord(words, day.end) !== '')
    return undefined;
  const date = `${monthAt(reading, start) ?? ''} ${day.value}`;
  return year ? { end: year.end, text: `${date}, ${year.text}` } : { end: day.end, text: date };
}

/** Reads a house number, which is in digits however small, and in English may be said as "two twenty one B". */
export function streetNumberAt(reading: Reading, start: number): Rewrite | undefined {
  const { words, style, numbers } = reading;
  const number = style.articles.has(words[start]?.lower ?? '')
    ? undefined
    : numbers.cardinal(words, start);
  if (!number) return undefined;
  if (style.locale === 'de-DE') {
    const isAfterStreet =
      followsOn(words, start) &&
      /^\p{Lu}.*(?:straße|strasse|weg|platz|allee|gasse)$|^(?:Straße|Allee)$/u.test(
        words[start - 1]?.text ?? '',
      );
    return isAfterStreet ? { end: number.end, text: String(number.value) } : undefined;
  }
  if (style.locale !== 'en-US') return undefined;
  const rest = twoDigitsAt(reading, number.end);
  const { end } = rest ?? number;
  const text = `${number.value}${rest ? padded(rest) : ''}`;
  const letter = followsOn(words, end) ? /^[A-D]$/.exec(words[end]?.text ?? '')?.[0] : undefined;
  if (letter && STREET.test(textFrom(words, end + 1))) return { end: end + 1, text: text + letter };
  const isRoom = rest !== undefined && style.labels.has(words[start - 1]?.lower ?? '');
  return isRoom || STREET.test(textFrom(words, end)) ? { end, text } : undefined;
}
