// Excel stores a number and its format, so what the user sees has to be worked out.
import { format, getFormatFromId, isDateFormat, isValidFormat } from 'numfmt';
import { child, children, textOf, type Element } from './xml.ts';

/** Excel shows these formats in the order of the user's country. A model would take 03/04 either way, so they are ISO dates. */
const LOCAL_DATES: Record<string, string | undefined> = {
  14: 'yyyy-mm-dd',
  22: 'yyyy-mm-dd hh:mm',
};
/** These are the ids of the dates and times of East Asian and Thai versions. */
const ASIAN_DATE = /^(2[7-9]|3[016]|5[0-8]|7[1-4]|81)$/;
const ASIAN_TIME = /^(3[2-5]|7[5-6])$/;
/** Matches the tag of a language that writes dates with dots, such as German, Polish or Russian. */
const DOTTED_LANGUAGE =
  /\[\$-([\da-f]*[048c](0[2567bef]|1[4589abf]|2[2456])|(bg|cs|da|de|fi|hu|is|nb|pl|ro|ru|hr|sk|tr|uk|sl|et|lv)-\w+)\]/i;
const DIGITS = 15;
const DAYS_FROM_1900_TO_1904 = 1462;

type Format = (value: number) => string;

/** Gives the format of each cell style, by the style's index. */
export function formatsIn(styles: Element | undefined, is1904: boolean): Format[] {
  const own = new Map(
    children(child(styles, 'numFmts')).map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  return children(child(styles, 'cellXfs')).map(({ attributes: { numFmtId: id = '0' } }) => {
    const pattern = withDateSeparator(own.get(id) ?? builtIn(id));
    if (/^(general|@|)$/i.test(pattern) || !isValidFormat(pattern)) return plainNumber;
    const isDay = isDateFormat(pattern) && !/\[(h+|m+|s+)\]/i.test(pattern);
    const shift = is1904 && isDay ? DAYS_FROM_1900_TO_1904 : 0;
    return (value) =>
      format(pattern, value + shift, { nbsp: false, throws: false }).replace(/ {2,}/g, ' ');
  });
}

/** Excel keeps 15 digits, and shows fewer only for want of room. */
export function plainNumber(value: number): string {
  const shortest = String(value);
  return shortest.length <= DIGITS ? shortest : String(Number(value.toPrecision(DIGITS)));
}

/** A bare slash in a date stands for the separator of the language. One before a space can only have been a dot. */
function withDateSeparator(pattern: string): string {
  if (!isValidFormat(pattern) || !isDateFormat(pattern)) return pattern;
  if (!DOTTED_LANGUAGE.test(pattern) && !/d\/\\? /i.test(pattern)) return pattern;
  return pattern.replace(/"[^"]*"|\\.|AM\/PM|A\/P|\//gi, (part) => (part === '/' ? '\\.' : part));
}

/** Tells for each cell style, by its index, whether its font is struck through. */
export function strikesIn(styles: Element | undefined): boolean[] {
  const fonts = children(child(styles, 'fonts')).map((font) => child(font, 'strike'));
  return children(child(styles, 'cellXfs')).map(({ attributes }) => {
    const strike = fonts[Number(attributes.fontId)];
    return strike !== undefined && !/^(0|false)$/.test(strike.attributes.val ?? '');
  });
}

function builtIn(id: string): string {
  if (ASIAN_DATE.test(id)) return 'yyyy-mm-dd';
  return ASIAN_TIME.test(id) ? 'hh:mm:ss' : (LOCAL_DATES[id] ?? getFormatFromId(Number(id)));
}

/** Gives the text of a string item, without the reading aids that Japanese text may have. */
export function stringOf(item: Element | undefined): string {
  const runs = children(item).map((one) => (one.name === 'r' ? child(one, 't') : one));
  return unescaped(runs.map((one) => (one?.name === 't' ? textOf(one) : '')).join(''));
}

export function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
}
