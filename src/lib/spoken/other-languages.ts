import { LETTERS, anyOf, re, rule, table, type Rule } from './rule.ts';

const SIGNS = ['–', '<', '>', '≤', '≥', '~', '±', '×', '=', '&'];

/** Each line has a language's words for `SIGNS`, in order. A voice skips most of these signs, or names them in English. */
const WORDS: Record<string, string> = {
  cs: 'až,méně než,více než,nejvýše,nejméně,přibližně,plus minus,krát,rovná se,a',
  da: 'til,mindre end,mere end,højst,mindst,cirka,plus minus,gange,er lig med,og',
  de: 'bis,weniger als,mehr als,höchstens,mindestens,etwa,plus minus,mal,gleich,und',
  es: 'a,menos de,más de,como máximo,al menos,aproximadamente,más o menos,por,igual a,y',
  fi: 'viiva,alle,yli,enintään,vähintään,noin,plus miinus,kertaa,on,ja',
  fr: 'à,moins de,plus de,au plus,au moins,environ,plus ou moins,fois,égale,et',
  it: 'a,meno di,più di,al massimo,almeno,circa,più o meno,per,uguale a,e',
  nl: 'tot,minder dan,meer dan,hoogstens,minstens,ongeveer,plus minus,keer,is gelijk aan,en',
  no: 'til,mindre enn,mer enn,høyst,minst,omtrent,pluss minus,ganger,er lik,og',
  pl: 'do,mniej niż,więcej niż,najwyżej,co najmniej,około,plus minus,razy,równa się,i',
  pt: 'a,menos de,mais de,no máximo,pelo menos,cerca de,mais ou menos,vezes,igual a,e',
  ru: 'до,меньше,больше,не больше,не меньше,примерно,плюс-минус,на,равно,и',
  sv: 'till,mindre än,mer än,högst,minst,cirka,plus minus,gånger,är lika med,och',
  uk: 'до,менше,більше,не більше,не менше,приблизно,плюс-мінус,на,дорівнює,і',
};

const SAME_SIGNS = table('≈=~');
const INTL_UNITS = table(`km/h=kilometer-per-hour, m/s=meter-per-second, km=kilometer,
  cm=centimeter, mm=millimeter, kg=kilogram, ml=milliliter, °C=celsius, °F=fahrenheit, min=minute,
  kB=kilobyte, MB=megabyte, GB=gigabyte, TB=terabyte`);

const rulesByLanguage = new Map<string, Rule[]>();

/** Gives the rules for a language other than English. Digits stay, since its voice knows how to read them. */
export function rulesFor(language: string): Rule[] {
  const rules = rulesByLanguage.get(language) ?? makeRules(language);
  rulesByLanguage.set(language, rules);
  return rules;
}

function makeRules(language: string): Rule[] {
  const words = WORDS[language]?.split(',');
  if (!words) return [];
  const say = (sign: string): string =>
    ` ${words[SIGNS.indexOf(SAME_SIGNS.get(sign) ?? sign)] ?? sign} `;
  return [
    // A pair that counts down is a score, and a longer chain is a date or a phone number.
    rule(
      re`(?<![\w.,:–-]|\+\d+ )(?!0\d\d)(\d+(?:[.,:]\d+)?)(?:-| ?– ?)(?=([1-9]\d*(?:[.,:]\d+)?)(?![\d–-]))`,
      (_, from, to) => (valueOf(from) < valueOf(to) ? from + say('–') : undefined),
    ),
    rule(
      re`(?<![\d.,])(\d+(?:[.,]\d+)?) ?(${anyOf(INTL_UNITS.keys())})(?![${LETTERS}/²³])`,
      (_, amount, unit) => withUnit(amount, unit, language),
    ),
    rule('<=', '≤'),
    rule('>=', '≥'),
    rule(re`(?<![-=])([<>≤≥~≈±×=])(?= ?[-−$€£]?\d)`, (_, sign) => say(sign)),
    rule(' & ', say('&')),
  ];
}

function withUnit(amount: string, symbol: string, language: string): string {
  const unit = INTL_UNITS.get(symbol);
  return new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay: 'long' })
    .formatToParts(valueOf(amount.replace(/\.(?=\d{3}$)/, '')))
    .filter(({ type }) => type === 'unit')
    .reduce((text, { value }) => `${text} ${value}`, amount);
}

function valueOf(number: string): number {
  return Number(number.replace(/[,:]/, '.'));
}
