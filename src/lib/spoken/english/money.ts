import { LETTERS, anyOf, re, rule, table, type Around } from '../rule.ts';
import { describesNoun, nameFor } from './counting.ts';
import { END, NUMBER, sayNumber, START } from './number-words.ts';

/** The name after a semicolon is that of a hundredth. */
const CURRENCIES = table(`$=dollar;cent, US$ USD=US dollar;cent, C$ CA$ CAD=Canadian dollar;cent,
  A$ AU$ AUD=Australian dollar;cent, NZ$ NZD=New Zealand dollar;cent, HK$ HKD=Hong Kong dollar;cent,
  S$ SGD=Singapore dollar;cent, € EUR=euro;cent, £ GBP=pound;penny|pence, ¥ JPY=yen|yen,
  CN¥ CNY RMB=yuan|yuan, ₹ INR Rs Rs.=rupee;paisa|paise, ₩ KRW=won|won, ₽ RUB=ruble;kopek,
  R$ BRL=Brazilian real|Brazilian reais;centavo, MX$ MXN=Mexican peso;centavo, CHF=Swiss franc;centime,
  SEK=Swedish krona|Swedish kronor, NOK=Norwegian krone|Norwegian kroner, DKK=Danish krone|Danish kroner,
  PLN zł=zloty, CZK=Czech koruna, HUF=forint, ZAR=rand|rand, AED=dirham, ₺=lira|lira, ₴ UAH=hryvnia,
  ₪ ILS=shekel, ₱=peso, ₦ NGN=naira|naira, ฿ THB=baht|baht, ₫ VND=dong|dong, ₿ BTC=bitcoin|bitcoin, ¢=cent`);
const SCALES = table('k K=thousand, m M mn MM=million, b B bn=billion, T tn=trillion');

const CURRENCY = anyOf(CURRENCIES.keys());
const SCALE = re`(?:(?: (?:thousand|million|billion|trillion|lakh|crore|bn|mn)|${anyOf(SCALES.keys())})\b)?`;
/** Europe writes 1.200,50 where English has 1,200.50. */
const EUROPEAN = re`\d{1,3}(?:\.\d{3})*,\d\d(?!\d)(?!,\d)`;
const AMOUNT = re`(${EUROPEAN}|${NUMBER})(${SCALE})`;
const EUROPEAN_ONLY = new RegExp(`^${EUROPEAN}$`);

export const MONEY = [
  rule(
    re`(?<![A-Za-z])(${CURRENCY}) ?(\d[\d,]*)(${SCALE}) to \1?${AMOUNT}${END}(?![%:]| [ap]\.?m)`,
    (around, currency, from, fromScale, to, toScale) =>
      `${sayScaled(from, fromScale)} to ${sayMoney(currency, to, toScale, around)}`,
  ),
  rule(
    re`(?<![A-Za-z]|\d ?(?=[^$]))(${CURRENCY}) ?${AMOUNT}${END}(?: ([A-Z]{3})\b| (?:dollars|euros|pounds)\b)?`,
    (around, sign, amount, scale, code) =>
      CURRENCIES.has(code)
        ? sayMoney(code, amount, scale, around)
        : `${sayMoney(sign, amount, scale, around)}${code && ` ${code}`}`,
  ),
  rule(re`${START}${AMOUNT} ?(${CURRENCY})(?![${LETTERS}])`, (around, amount, scale, currency) =>
    sayMoney(currency, amount, scale, around),
  ),
  rule(
    re`${START}(\d\d?)p\b`,
    (_, count) => `${sayNumber(count)} ${count === '1' ? 'penny' : 'pence'}`,
  ),
];

function sayMoney(currency: string, written: string, scale: string, around: Around): string {
  const [name = '', hundredth] = (CURRENCIES.get(currency) ?? currency).split(';');
  const amount = EUROPEAN_ONLY.test(written)
    ? written.replaceAll('.', '').replace(',', '.')
    : written;
  const count = (number: string, unit: string): string =>
    `${sayScaled(number, scale)} ${nameFor(unit, (number === '1' && !scale) || describesNoun(around))}`;
  const [whole = '', decimals = ''] = amount.split('.');
  if (scale || decimals.length > 2) return count(amount, name);
  const cents = Number(decimals.padEnd(2, '0'));
  if (cents === 0) return count(whole || '0', name);
  // Cents alone wouldn't say which currency a code names.
  if (!hundredth || (Number(whole) === 0 && /^[A-Z]{3}$/.test(currency)))
    return count(amount, name);
  const change = count(String(cents), hundredth);
  return Number(whole) === 0 ? change : `${count(whole, name)} and ${change}`;
}

function sayScaled(amount: string, scale: string): string {
  return `${sayNumber(amount)} ${SCALES.get(scale.trim()) ?? scale.trim()}`.trim();
}
