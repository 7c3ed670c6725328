// These rules turn a dash between two amounts into a word. Later rules read the amounts.
import { re, rule, type Around } from '../rule.ts';
import { MONTH, WEEKDAY } from './dates.ts';
import { NUMBER, START } from './number-words.ts';

const SCORE_BEFORE =
  /\b(?:won|wins?|lost|loses?|beat|beats|drew|tied|leads?|led|trail\w*|score[sd]?|defeated)\b[^\d,]{0,30}$/i;
const SCORE_AFTER = /^ (?:win|loss|victory|defeat|draw|tie|lead|record|split)\b/i;
const SUM_AFTER = /^ ?(?:[=+×÷*]|equals\b|is -?\d)/;
const SUM_BEFORE = /(?:[+×÷*] ?\(?|\bwhat is |\bwhat's )$/i;
const AMOUNT = re`${NUMBER}(?::\d\d|/\d+)?`;

export const RANGES = [
  rule(re`\b(${MONTH}|${WEEKDAY})\.? ?[-–] ?(?=(?:${MONTH}|${WEEKDAY})\b)`, '$1 to '),
  rule(re`(?<=\b${MONTH}\.? \d\d?(?:st|nd|rd|th)?) ?[-–] ?(?=${MONTH}\b)`, ' to '),
  rule(re`(?<=\d ${MONTH}) ?[-–] ?(?=\d\d? )`, ' to '),
  rule(
    re`(?<=\d)(?: ?– ?|-)(?=present\b|now\b|noon\b|midnight\b)|(?<=\bnoon) ?[-–] ?(?=\d)`,
    ' to ',
  ),
  rule(re`${START}(?<!-)(\d\d?(?:-\d\d?){2,})(?![\w-])`, (_, chain) => chain.replaceAll('-', ' ')),
  // The first amount has a unit of its own, as in "9 AM–5 PM" and "10%-20%".
  rule(
    re`(?<=${START}${AMOUNT}(?: ?(?:[ap]\.?m\.?|[AP]\.?M\.?|%|°[CF]?|[kKMGT]B|[kcm]?[mg]|€)|[kKMBsh½¼¾]|st|nd|rd|th))( ?– ?| - |-)(?=[$€£¥−-]?\d)`,
    ({ after }) => (/^[^ ]+ =/.test(after) ? ' minus ' : ' to '),
  ),
  rule(
    re`${START}(${AMOUNT})( ?– ?| - |-)(?=([$€£¥−-]?)(${AMOUNT}))`,
    (around, from, dash, sign, to) => {
      // The dash of "1-1/2 inches" joins a fraction to its whole number.
      if (dash === '-' && /^\d+$/.test(from) && /^[1-7]\/[2-8]$/.test(to)) return `${from} `;
      const after = around.after.slice(sign.length + to.length);
      return `${from} ${wordBetween(from, dash, to, { before: around.before, after })} `;
    },
  ),
  rule(re`(?<=\b[A-Z]\d?)–(?=[A-Z]\d?\b)|(?<=\bA)-(?=Z\b)`, ' to '),
];

function wordBetween(from: string, dash: string, to: string, { before, after }: Around): string {
  if (SUM_AFTER.test(after) || SUM_BEFORE.test(before)) return 'minus';
  if (/\bbetween [$€£¥]?$/i.test(before)) return 'and';
  const isSmallPair = /^\d{1,3} \d{1,3}$/.test(`${from} ${to}`);
  if (isSmallPair && (from === to || SCORE_AFTER.test(after) || (from === '24' && to === '7')))
    return '';
  const countsDown = isSmallPair && Number(from) > Number(to);
  if (countsDown && from.length === 1 && SCORE_BEFORE.test(before)) return '';
  return countsDown && dash === ' - ' && !/^ ?[ap]\.?m\b/i.test(after) ? 'minus' : 'to';
}
