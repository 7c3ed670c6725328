// Rewrites a sum in words as an expression. Any word that is left over makes the parser refuse it.
import { denominatorOf, PARTS, withNumerals } from './number-words.ts';
import { UNITS } from './units.ts';

type Rewrite = [pattern: RegExp, replacement: string];

const rewritten = (text: string, rewrites: Rewrite[]): string =>
  rewrites.reduce(
    (words, [pattern, replacement]) =>
      words.replace(pattern, replacement).replace(/ +/g, ' ').trim(),
    text,
  );

const NUMBER = '(?:-?\\d+(?:\\.\\d+)?|\\([\\d +]+/\\d+\\)|\\bpi\\b)';
const UNIT = `(?:${[...new Set([...UNITS.values()].map(({ id }) => id))].join('|')})\\b`;
const AMOUNT = `${NUMBER}(?: ?%| ${UNIT})?`;
const TARGET = `(?:${UNIT}(?: and ${UNIT})?)`;
const SPELLING = new RegExp(
  `(?<![a-z_])(?:${[...UNITS.keys()].sort((a, b) => b.length - a.length).join('|')})(?![a-z_])`,
  'g',
);
const pattern = (source: string, flags = ''): RegExp => new RegExp(source, flags);

const SYMBOLS: Rewrite[] = [
  [/\*\*/g, '^'],
  [/[×·]/g, '*'],
  [/÷/g, '/'],
  [/ ,/g, ','],
  [/[−–]/g, '-'],
  [/π/g, 'pi'],
  [/√ ?(?=\d)/g, 'square root of '],
  [/²/g, ' squared'],
  [/³/g, ' cubed'],
  [/½/g, ' 1/2'],
  [/¼/g, ' 1/4'],
  [/¾/g, ' 3/4'],
  [/\$ ?([\d.,]*\d)/g, '$1 dollars'],
  [/€ ?([\d.,]*\d)/g, '$1 euros'],
  [/£ ?([\d.,]*\d)/g, '$1 quid'],
  [/(\d)' ?(\d+)(?:"|'')?/g, '$1 feet $2 inches'],
  [/(?<=[a-z]{2})-(?=[a-z]{2})(?!pi|sqrt)/g, ' '],
  [/(?<![\d])\.(?=\d)/g, '0.'],
  [/(?<=\d)(?!e[+-]?\d|(?:st|nd|rd|th)\b)(?=[a-z°])/g, ' '],
  [/(?:°|\bdegrees?) ?(?=(?:c|f|celsius|celcius|centigrade|fahrenheit|farenheit|kelvin)\b)/g, ''],
  [/(?<=\d) in (?=(?:to|into|in) )/, ' inches '],
  [/meter/g, 'metre'],
  [/liter/g, 'litre'],
  [/\b(?:uk|british)\b/g, 'imperial'],
  [/\b(?:american|u\.s\.)/g, 'us'],
  [/ ?\bper ?cent\b/g, '%'],
  [/\bwhat'?s\b/g, 'what is'],
];

const FRAMING: Rewrite[] = [
  [
    /^(?:(?:quick question|quickly|i need|i want|i'd like|i would like|help me|do you know|to know|can i (?:have|get)|get me|get|say|tell me|give me|show me|let me know|to|calculate|compute|work out|figure out|find out|find|solve|evaluate|do the maths?(?: on| for)?|do|maths?|calculator|convert|change|turn|express)[,:]? )+/,
    '',
  ],
  [
    /^(?:what is|what are|what does|what do|what would|what will|how much is|how much are|how much does|what)(?! ?%| percentage)(?: be)? /,
    '',
  ],
  [
    /^(?:(?:you|i) get (?:if|when) (?:you|i)|(?:the |an? )?(?:correct |right )?(?:answer|result|value|solution|outcome)(?: (?:to|of|for|is|if i|when (?:i|you)))?(?: (?:this|the) (?:sum|problem|equation|calculation|question))?[,:]?|(?:this|the) (?:sum|problem|equation|calculation)[,:]?(?! of )|with|(?:the )?conversion (?:rate |factor )?(?:of|for|from)|from) /,
    '',
  ],
  [
    /,? (?:(?:what is|what will be|tell me|give me) )?(?:the )?(?:answer|result|solution|conversion)$/,
    '',
  ],
  [/^(?:(?:the )?conversion )?between (.+) and /, '$1 to '],
  [
    /(?:,? (?:for me|exactly|roughly|again|equals?(?: to)?|is|are|be|makes?|comes? to|gives?|what|how much|=))+$/,
    '',
  ],
  [/ ?=$/, ''],
  [/\bthe\b/g, ''],
  [/\b(?:negative|^minus) /g, '-'],
  // In speech the sign belongs to the number, though -3^2 in symbols is -9.
  [
    /(?<!(?:[\d)%!]|pi|squared?|cubed?|factorial) ?)(?:-|\bminus )(\d[\d.]*)(?= (?:squared?|cubed?|raised|(?:to )?power|to \d+(?:st|nd|rd|th))\b)/g,
    '(-$1)',
  ],
];

const CONVERSIONS: Rewrite[] = [
  [
    pattern(
      `^(?:how many|how much|number of) (?:of )?(${TARGET})(?: (?:are|is|there|do|does|would|will|go|goes|fit|make up|makes?|equals?|equivalent|it takes?|(?:i|you) need|needed|required|contained|fill|form|add up|to|in|into|per|for))* (.+?)(?: have| hold)?$`,
    ),
    '$2 to $1',
  ],
  [pattern(`^(${TARGET}) (?:in|per) (.+)$`), '$2 to $1'],
  [/^how (?:long|far|tall|heavy|fast|hot|cold|big|warm) is /, ''],
  [
    pattern(
      ` (?:(?:is|are|equals?|makes?|is equal to) (?:how many|how much in|what in)|converted (?:to|into)|how many|in to|into|in|as) (${TARGET})$`,
    ),
    ' to $1',
  ],
  [pattern(`(?:°| degrees?)(?: from)? (?=degrees_)`), ' '],
  [pattern(` from (${UNIT} to )`), ' $1'],
  [/(?:°| degrees?) to degrees_celsius$/, ' degrees_fahrenheit to degrees_celsius'],
  [/(?:°| degrees?) to degrees_fahrenheit$/, ' degrees_celsius to degrees_fahrenheit'],
  [pattern(`(?<=/\\d+\\)) (?:of )?(?:an? )?(?=${UNIT})`, 'g'), ' '],
  [pattern(`(?:^|\\ban? )(?=${UNIT})`, 'g'), '1 '],
  [pattern(`(\\d+) (${UNIT}) and \\(1/2\\)(?! ${UNIT})`), '($1 + 1/2) $2'],
  [pattern(`(?<![\\d./])(\\d+/\\d+) (?:of )?(?:1 )?(?=${UNIT})`, 'g'), '($1) '],
  [pattern(`(\\d feet (?:and )?\\d+)(?= to |$)`), '$1 inches'],
  [pattern(`(\\d stone (?:and )?\\d+)(?= to |$)`), '$1 pounds'],
  [
    pattern(
      `(\\d[\\d.]* (?:feet|stone|pounds|hours|minutes|metres)),? (?:and )?(\\d[\\d.]* ${UNIT})`,
      'g',
    ),
    '($1 + $2)',
  ],
  [/ (?:as|in|to) (?:a )?(?:%|percentage)$| (?:as|in|to)(?: a)?%$/, ' to percent'],
];

const OPERATIONS: Rewrite[] = [
  [pattern(`^what ?(?:%|percentage) of (${AMOUNT}) is (${AMOUNT})$`), '$2 / $1 to percent'],
  [
    pattern(`^what ?(?:%|percentage) is (${AMOUNT}) (?:out )?of (${AMOUNT})$`),
    '$1 / $2 to percent',
  ],
  [
    pattern(`^(${AMOUNT}) (?:is what|as a) ?(?:%|percentage) of (${AMOUNT})$`),
    '$1 / $2 to percent',
  ],
  [
    pattern(
      `^(?:an? )?(${NUMBER} ?%) (?:tip|tax|vat|gratuity|commission) (?:on|for|of) (?:an? )?(${AMOUNT})(?: bill| check| meal)?$`,
    ),
    '$1 of $2',
  ],
  [pattern(`^(?:an? )?tip (?:on|for) (${AMOUNT}) at (${NUMBER} ?%)$`), '$2 of $1'],
  [pattern(`^(?:take )?(${NUMBER} ?%) off (?:of )?(${AMOUNT})$`), '$2 - $1'],
  [pattern(`^(${AMOUNT}) with (${NUMBER} ?%) off$`), '$1 - $2'],
  [pattern(`^increase (${AMOUNT}) by (${AMOUNT})$`), '$1 + $2'],
  [pattern(`^(?:decrease|reduce) (${AMOUNT}) by (${AMOUNT})$`), '$1 - $2'],
  [pattern(`^add (${AMOUNT}) (?:to|onto) (${AMOUNT})$`), '$2 + $1'],
  [
    pattern(`^(?:subtract|take away|take|deduct) (${AMOUNT}) (?:away )?from (${AMOUNT})$`),
    '$2 - $1',
  ],
  [pattern(`^(?:multiply|times|product of) (${AMOUNT}) (?:by|and|with|times) `), '$1 * '],
  [
    pattern(`^(?:divide|split|share) (${AMOUNT}) (?:by|between|among) (${NUMBER})(?: people)?`),
    '$1 / $2',
  ],
  [pattern(`^(?:split )?(${AMOUNT}) (?:split )?(${NUMBER}) ways$`), '$1 / $2'],
  [pattern(`^how many times does (${NUMBER}) go into (${NUMBER})$`), '$2 / $1'],
  [pattern(`^difference (?:between|of) (${NUMBER}) and (${NUMBER})$`), 'abs($1 - $2)'],
  [pattern(`^remainder (?:of|when) (${NUMBER}) (?:is )?divided by (${NUMBER})$`), '$1 mod $2'],
  [pattern(`\\b(?:double|twice) (?:of )?(?=${NUMBER})`, 'g'), '2 * '],
  [pattern(`\\btriple (?=${NUMBER})`, 'g'), '3 * '],
  [pattern(`\\bcubed? root (?:of )?(${NUMBER})`, 'g'), 'cbrt($1)'],
  [pattern(`\\b(?:(?:square )?root|sqrt) (?:of |for )?(${NUMBER})`, 'g'), 'sqrt($1)'],
  [pattern(`\\bnatural log(?:arithm)? (?:of )?(${NUMBER})`, 'g'), 'ln($1)'],
  [pattern(`\\blog(?:arithm)? (?:of )?(${NUMBER})`, 'g'), 'log10($1)'],
  [pattern(`\\bfactorial (?:of )?(${NUMBER})`, 'g'), '$1!'],
  [pattern(`\\bsquare (?:of )?(${NUMBER})`, 'g'), '($1) ^ 2'],
  [pattern(`\\bcube (?:of )?(${NUMBER})`, 'g'), '($1) ^ 3'],
  [/(?<![\d./^] ?)\b(\d+\/\d+) of /g, '($1) of '],
  [/ factorial\b/g, '!'],
  [/ squared?\b/g, ' ^ 2'],
  [/ cubed?\b/g, ' ^ 3'],
  [/ (?:raised )?to (\d+)(?:st|nd|rd|th)(?: power)?\b/g, ' ^ $1'],
  [/ (?:(?:raised )?to )?power (?:of )?| raised to /g, ' ^ '],
  [/ (?:plus|added to|add) /g, ' + '],
  [/ (?:minus|take away|less|subtract) /g, ' - '],
  [/ (?:times(?:ed)?(?: by)?|multipl(?:ied|y)(?: by| with)?|x|lots of) | x(?=\d)/g, ' * '],
  [/ (?:divided? by|over|out of|upon|split between) /g, ' / '],
  [/ modulo | % (?=\d)/g, ' mod '],
  [/(?<=[-+*/^(] ?)minus /g, '-'],
  [pattern(`^(\\(\\d+/\\d+\\)) (?=\\d)`), '$1 of '],
];

const SERIES = pattern(
  `^(add(?: up| together)?|(?:sum|total)(?: of| up)?|(?:average|mean)(?: of)?) (${AMOUNT}(?:(?:,? and|,| plus| with) ${AMOUNT})+)(?: together| up)?$`,
);

function withSeries(words: string): string {
  const [, verb, series] = SERIES.exec(words) ?? [];
  if (!verb || !series) return words;
  const terms = series.split(/,? and |, | plus | with /);
  return /^(?:average|mean)/.test(verb)
    ? `(${terms.join(' + ')}) / ${terms.length}`
    : terms.join(' + ');
}

/** Beside words or spaced signs, a fraction such as 1/2 is one number. */
function withFractionsBracketed(words: string): string {
  if (!/ \/ |\b(?:divided?|over|power|raised|squared?|cubed?|root|mod(?:ulo)?)\b/.test(words))
    return words;
  return words.replace(/(?<![\w./^])\d+\/\d+(?![\w./^])(?!(?<=\((?:\d+ \+ )?\d+\/\d+)\))/g, '($&)');
}

const LOCAL_MEASURES = /^us_(?:pints|quarts|gallons|fluid_ounces)$/;

/** A measure that isn't qualified follows the others, so that an imperial gallon has 8 pints and a cup has 8 ounces. */
function withUnitIds(words: string, isBritish: boolean): string {
  const named = /\b(imperial|metric) /.exec(words)?.[1];
  const saysUs = words.match(SPELLING)?.some((word) => /^us[ _]/.test(word));
  const hasVolume = words.match(SPELLING)?.some((word) => UNITS.get(word)?.kind === 'volume');
  return words.replace(SPELLING, (word) => {
    const spelling = hasVolume && /^(?:ounces?|ozs?)$/.test(word) ? 'fluid ounces' : word;
    const { id = word } = UNITS.get(spelling) ?? {};
    const system =
      named ?? (isBritish && !saysUs && LOCAL_MEASURES.test(id) ? 'imperial' : undefined);
    const follows = system !== undefined && !/^us[ _]/.test(word);
    return (follows ? UNITS.get(id.replace(/^us_/, `${system}_`))?.id : undefined) ?? id;
  });
}

/** An expression that is already in symbols comes back with the same meaning. */
export function expressionIn(text: string, isBritish = false): string {
  // A small "b" means bits, which lower case would hide.
  const plain = text
    .replace(/(?<![a-z])([KMG])b\b/g, '$1bit')
    .replace(/\s+/g, ' ')
    .toLowerCase();
  const ordinals = pattern(
    `\\bto the (second|fourth|${PARTS.slice(3).join('|')})(?: power)?\\b`,
    'g',
  );
  const words = rewritten(plain, SYMBOLS).replace(
    ordinals,
    (_, part: string) => `to power ${part === 'second' ? 2 : denominatorOf(part)}`,
  );
  const bare = withFractionsBracketed(rewritten(withNumerals(words), FRAMING));
  const sum = rewritten(withUnitIds(bare, isBritish), CONVERSIONS);
  return rewritten(withSeries(sum), OPERATIONS);
}
