import { anyOf, re, rule, table, type Around } from '../rule.ts';
import { describesNoun, nameFor } from './counting.ts';
import { FRACTION, sayFraction } from './fractions.ts';
import { DOT, END, NUMBER, sayNumber, START } from './number-words.ts';
import { COMPASS } from './street-addresses.ts';
import { UNIT_NAMES } from './unit-names.ts';

const UNIT = anyOf(UNIT_NAMES.keys());
const POWERS = table('² 2 sq=square, ³ 3 cu=cubic');
const SCALES = table('k K=thousand, M=million, B bn=billion');
const PERIOD = re`second|minute|hour|day|night|week|month|year|person|user|seat|head|unit|item|share|serving|gallon|lit(?:er|re)|mile|pound|kilo`;
const SCALED = re`${NUMBER}(?: (?:thousand|million|billion|trillion))?`;
/** Matches the end of an amount that has been read, after which a slash means "per". */
const COUNTED = re`[a-z]{2}s|\d|yen|pence|feet|\b(?:dollar|euro|pound|(?:per)?cent|mile)|meter|gram|liter|byte|bit`;
/** After one of these, a number and a letter are a name, as in "seat 12F". */
const LABEL =
  /\b(?:seat|row|gate|room|flat|apt|apartment|suite|unit|platform|terminal|size|figure|fig|table|section|class|grade|step|form|exit|model|iPhone|Pixel)s?\.? $/i;
const DECADE =
  /(?:['’]|\b(?:the|his|her|my|your|their|our|early|mid|late|low|lower|high|upper|0s to|0s and|0s or)[ -])$/i;

export const UNITS = [
  rule(re`(?<=\d\d)/(?=\d+ ?mmHg)`, ' over '),
  rule(re`(?<=\d ?)(?:fl\.? ?oz)\b`, 'floz'),
  rule(re`(?<=\d ?[°º]) (?=[CF]\b)`, ''),
  rule(re`(?<=\bdegrees? )([CF])\b`, (_, scale) => (scale === 'C' ? 'Celsius' : 'Fahrenheit')),
  rule(re`${START}(${NUMBER})( ?)([CF])(?![\w+#-])`, ({ before }, amount, gap, scale) =>
    LABEL.test(before) || (!gap && amount.length < 2 && !before.endsWith('minus '))
      ? undefined
      : `${amount}°${scale}`,
  ),
  rule(
    re`(?<=\d°) ?(\d\d?)['′](?: ?(${NUMBER})["″])?`,
    (_, minutes, seconds) => ` ${minutes} min ${seconds && `${seconds} sec `}`,
  ),
  rule(
    re`(?<=\d(?:°|°.* (?:min|sec) )) ?([NSEW])\b`,
    (_, direction) => ` ${COMPASS.get(direction) ?? ''}`,
  ),
  rule(re`${START}(\d)['′’] ?(\d\d?)(?:["″”]|'')?(?!\w)`, '$1 ft $2in'),
  // A quotation mark is a unit only when it closes no quotation.
  rule(re`(?<=^[^"“]*\d)["”]|(?<=\d)″`, 'in'),
  rule(re`(?<=^[^'‘]*\d)['’](?!\w)|(?<=\d)′`, 'ft'),
  rule(
    re`(?<=\d)m(?= (?:people|users|views|viewers|copies|subscribers|followers|downloads|visitors|customers|residents)\b)`,
    ' million',
  ),
  rule(re`(?<=\d°[CF]) ?/ ?(?=\d| minus)`, ' or '),
  // In "1h30m" and "5m 20s", the m is for minutes.
  rule(re`${START}(\d+) ?(?:h|hr) ?(\d\d?) ?m(?:in)?(?![a-z])`, '$1 h $2 min '),
  rule(re`${START}(\d+) ?m(?:in)? ?(\d\d?) ?s\b`, '$1 min $2 sec'),
  rule(
    re`(?<=\b(?:took|takes|lasted|waited|(?:back|ready|done|due|starts|ends|expires) in) )(\d+)m\b|${START}(\d+)m(?= ago\b)`,
    '$1$2 min',
  ),
  rule(re`${START}(\d+)h([0-5]\d)\b`, '$1 h $2'),
  rule(
    re`${START}(?!401k|[48]K)(${NUMBER})(${anyOf(SCALES.keys())})\b`,
    ({ before, after }, amount, scale) =>
      LABEL.test(before) ||
      /^ (?:run|race|video|display|screen|monitor)/.test(after) ||
      (scale === 'B' && isName(amount, after))
        ? undefined
        : `${sayNumber(amount)} ${SCALES.get(scale) ?? ''}`,
  ),
  rule(
    re`${START}(?:(${FRACTION})|(${SCALED}))([ -]?)(?:(sq|cu)\.? ?)?(${UNIT})([²³]|(?<=m|ft)[23])?${END}(?!['’]\w|&)${DOT}`,
    sayMeasure,
  ),
  rule(
    re`(?<=${COUNTED}) ?/ ?(?:(${PERIOD})|(${UNIT})([²³2]?))${END}${DOT}`,
    (_, period, symbol, power) => {
      const name = period || nameFor(UNIT_NAMES.get(symbol) ?? symbol, true);
      return power && symbol === 's'
        ? ' per second squared'
        : ` per ${POWERS.get(power) ?? ''} ${name}`;
    },
  ),
  rule(re`(?<=${COUNTED})/(?=one hundred )`, ' per '),
  // These are units even with no number before them, as in "the speed in km/h".
  rule(re`\b(km/h|m/s|mph|kWh)\b`, (_, unit) =>
    unit
      .split('/')
      .map((part, index) => nameFor(UNIT_NAMES.get(part) ?? part, index > 0))
      .join(' per '),
  ),
];

function sayMeasure(
  around: Around,
  ...[fraction = '', number = '', gap = '', prefix = '', symbol = '', power = '']: string[]
): string | undefined {
  if (!prefix && !isUnit(number || fraction, gap, symbol, around)) return undefined;
  const name = UNIT_NAMES.get(symbol) ?? symbol;
  const unit = (isSingular: boolean): string =>
    `${POWERS.get(prefix || power) ?? ''} ${nameFor(name, isSingular)}`.trim();
  const isAdjective = gap === '-' || (describesNoun(around) && !name.includes('degree '));
  if (!fraction)
    return `${number.replace(/^\S+/, sayNumber)} ${unit(number === '1' || isAdjective)}`;
  const words = sayFraction(fraction);
  if (words.includes(' and ') || isAdjective) return `${words} ${unit(isAdjective)}`;
  const article = /^(?:[aei]|ou|hour)/.test(unit(true)) ? 'an' : 'a';
  return `${words === 'one half' ? 'half' : `${words} of`} ${article} ${unit(true)}`;
}

/** A short symbol is often something else, as in "5 in total", "the 80s" and "seat 3A". */
function isUnit(amount: string, gap: string, symbol: string, { before, after }: Around): boolean {
  if (symbol === 'in')
    return (
      gap === '' ||
      /^(?:\.? (?:wide|tall|long|high|deep|thick|by|x|of (?:rain|snow))\b|\. [a-z])/.test(after) ||
      (/^\.?$/.test(after) && (/\D/.test(amount) || /(?:by|f(?:ee|oo)?t) $/.test(before)))
    );
  if (!/^[A-Za-z]$/.test(symbol)) return true;
  if (LABEL.test(before) || gap === '-' || /^-\w/.test(after)) return false;
  if (symbol === 'A')
    return /^(?:[.,]?$|,| (?:fuse|of|at|and|charger|current|breaker|circuit)\b)/.test(after);
  if (symbol === 'd') return gap === '' && !/^[23]$/.test(amount);
  if (symbol !== 's' || gap !== '') return true;
  if (/^(?:[12]\d\d0|10+)$/.test(amount) && (amount.length === 4 || after.startsWith(' of')))
    return false;
  return (
    !/^\d0$/.test(amount) ||
    (!DECADE.test(before) &&
      (Number(amount) < 70 || /\b(?:in|for|after|every|took) $/.test(before)))
  );
}

/** Tells "221B" and "2B pencil" from "1.5B" and "8B people". */
function isName(amount: string, after: string): boolean {
  return !amount.includes('.') && !/^ (?:people|[a-z]+s)\b/.test(after);
}
