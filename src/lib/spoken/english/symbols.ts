import { anyOf, re, rule } from '../rule.ts';

const NAMES: Record<string, string> = {
  '&': 'and',
  '+': 'plus',
  '=': 'equals',
  '==': 'equals',
  '===': 'equals',
  '±': 'plus or minus',
  '×': 'times',
  '÷': 'divided by',
  '^': 'to the power of',
  '√': 'the square root of',
  '²': 'squared',
  '³': 'cubed',
  π: 'pi',
  '∞': 'infinity',
  '%': 'percent',
  '°C': 'degrees Celsius',
  '°F': 'degrees Fahrenheit',
  '°': 'degrees',
  '@': 'at',
  '→': 'to',
  '§': 'section',
  '¶': 'paragraph',
  '№': 'number',
  '©': 'copyright',
  '®': '',
  '™': '',
  $: 'dollar',
  '€': 'euro',
  '£': 'pound',
  '\\': 'backslash',
};
const CHOICE = re`yes/no|on/off|true/false|he/she|his/her|him/her|either/or|pass/fail|am/pm`;
const NUMBER_WORD =
  /^ ?(?:\d|(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b)/;

export const SYMBOLS = [
  rule(re`(?<=\b[A-G])[#♯]`, ' sharp '),
  rule(re`(?<=\b[A-G])♭`, ' flat '),
  rule('#', ({ before, after }) => {
    if (NUMBER_WORD.test(after) || after.startsWith(' of '))
      return /(?:number|apartment|suite) +$/i.test(before) ? '' : ' number ';
    return /^[A-Za-z]+\b/.test(after) ? ' hashtag ' : ' hash ';
  }),
  rule(re`\b(and|either)/or\b`, '$1 or', 'i'),
  rule(re`\b(${CHOICE})\b`, (_, choice) => choice.replace('/', ' or '), 'i'),
  // The slash of "TCP/IP" and "I/O" is silent.
  rule(re`(?<=\b[A-Z]+)/(?=[A-Z]+\b)`, ' '),
  rule(re`(?<=\w) ?/ ?(?=\w)`, ' slash '),
  rule(`(${anyOf(Object.keys(NAMES))})`, (_, sign) => ` ${NAMES[sign] ?? sign} `),
];
