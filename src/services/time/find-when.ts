import { HOLIDAY } from './holiday-names.ts';
import { standardSpelling } from './spelling.ts';
import { MONTH, ORDINALS, PART_OF_DAY, pattern, WEEKDAY } from './vocabulary.ts';

export interface FoundWhen {
  /** `parseWhen` and `questionAbout` take this phrase. */
  when: string;
  /** This is the request without the phrase, as the user wrote it. */
  rest: string;
}

const raw = String.raw;
const DIGIT = 'one|two|three|four|five|six|seven|eight|nine';
const TEEN = 'ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen';
const TENS = `(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[ -](?:${DIGIT}))?`;
const NUMBER = raw`(?:\d+(?:\.\d+)?|${TENS}|${TEEN}|${DIGIT})`;
const ORDINAL = raw`(?:\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?(?:${ORDINALS.join('|')})|thirtieth)`;
const HOUR = raw`(?:2[0-3]|[01]?\d|ten|eleven|twelve|${DIGIT})`;
const MINUTES = raw`(?:[:. ][0-5]\d(?::\d\d)?|[ -](?:${TENS}|${TEEN}|(?:oh|o|zero)[ -](?:${DIGIT}|\d)))`;
const HALF = raw`(?: ?[ap](?:\. ?| )?m\b\.?)`;
const OCLOCK = "(?: ?o['’]? ?clock)";
const SHORT_UNIT = '(?:sec(?:ond)?|min(?:ute)?|hour|hr)s?';
const LONG_UNIT = '(?:day|week|fortnight|month|year)s?';
const AMOUNT = `(?:(?:an? )?(?:half|quarter|couple)(?: of)?(?: an?)?|three quarters of an|${NUMBER}(?: and a half)?|an?)`;
const lengthIn = (unit: string): string =>
  `${AMOUNT}[ -]?${unit}(?:,? (?:and )?${AMOUNT} (?:${SHORT_UNIT}|${LONG_UNIT}))*(?: and a half)?`;
const ROUGHLY = '(?:around|about|roughly|approximately|exactly)';
/** "Sat" and "sun" are ordinary words too, so a short name counts only after "on", "next" and the like. */
const DAY_NAME = `(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|(?<=(?:on|next|this|every|to|and) )${WEEKDAY})`;
const NEAR_DAY = '(?:today|tomm?orr?ow|tmrw?|yesterday)';
/** In "John is coming Friday", the word is a verb and belongs to the task. */
const COMING = raw`(?:(?:this|the) |(?<=^|(?:\b(?:on|for|by|until|till|from|me|us|up|alarm|reminder)|\d|[\d ][ap]m) ))coming`;
const YEAR = raw`(?:,? (?:20\d\d|twenty ${TENS}(?= in the morning)))?`;
/** A number is an hour, and not a count of things, when one of these follows it. */
const ENDS_HERE = raw`(?= *$|[,.?!;](?!\d)| (?:to|that|about|and|on|in|at|for|so|please|i|because|of the|this|next|every|each|daily|starting|until|instead|called|named|sharp|remind|wake|set|tonight|week(?:day|end)s?|${NEAR_DAY}|${DAY_NAME}s?)\b)`;
const NOT_A_COUNT = raw`(?! ?(?:%|percent|degrees|dollars|pounds|people|different|of (?:the|my|our)|${SHORT_UNIT}|${LONG_UNIT}|(?:\w+ )?(?:street|road|avenue|lane))\b)`;

/** In "remind me to set the oven to 200", the number is part of the task. */
const IN_TASK = raw`\bremind me (?:to|about|that|of) .{0,80}`;
const NOT_IN_TASK = `(?<!${IN_TASK} (?:to|for) )`;
/** No zone is read here. It is kept with the time, so that the phrase is refused and not misread. */
const ZONE =
  '(?: (?:[ecmp][sd]t|utc|gmt|bst|ces?t|ist|(?:eastern|central|mountain|pacific)(?: time)?))?';

type Role = 'time' | 'day' | 'part' | 'span' | 'limit';

/** Where two forms start at the same word, the longer match wins. */
const FORMS: Record<Role, string[]> = {
  time: [
    raw`(?:${HOUR}${MINUTES}?|\d{3,4})(?:${OCLOCK}${HALF}?|${HALF})${ZONE}`,
    raw`\d\d?:\d\d(?::\d\d)?${ZONE}|\d{4}-\d\d-\d\dt[\d:]+`,
    `(?:(?:a )?(?:half|quarter)|(?<!(?:from|alarm) )(?:five|ten|twenty(?:[ -]five)?|5|10|2[05])|${NUMBER}(?= minutes| past))(?: minutes)? (?:past|after|to|before) (?:${HOUR}${OCLOCK}?${HALF}?|noon|midnight)${NOT_A_COUNT}`,
    `half ${HOUR}${HALF}?${NOT_A_COUNT}`,
    '(?:(?:12|twelve) )?(?:noon|midday|midnight)|(?:breakfast|lunch|dinner) ?time',
    `(?:the )?end of (?:the )?day`,
    raw`(?<=(?:\bat|@)(?: ${ROUGHLY})? )(?:(?!one\b)${HOUR}${MINUTES}?|(?:one${MINUTES}?|\d{3,4})${ENDS_HERE})(?: ?ish)?${NOT_A_COUNT}`,
    raw`${NOT_IN_TASK}(?<=^|\b(?:for|by|to|before|after|alarm|up|${ROUGHLY}|tonight|${NEAR_DAY}|${DAY_NAME}|${PART_OF_DAY}|(?:[ap]m|at ${HOUR}) and) )(?:${HOUR}${MINUTES}?|[01]?\d[0-5]\d)(?: ?ish)?${ENDS_HERE}`,
    `${NOT_IN_TASK}${HOUR}${MINUTES}?(?= (?:in the ${PART_OF_DAY}|at night|tonight|${NEAR_DAY}\\b(?!['’])))`,
  ],
  day: [
    `(?:the )?(?:day after |end of )?${NEAR_DAY}|tonight|tonite`,
    raw`(?:(?:this|next|last|${COMING}) )?${DAY_NAME}s?(?: after next| (?:the )?(?:${ORDINAL}|(?:1[3-9]|[23]\d)${ENDS_HERE}|\d\d?(?= at )))?`,
    `${DAY_NAME} (?:to|through|thru) ${DAY_NAME}`,
    `(?:the )?(?:${ORDINAL}|${NUMBER}) (?:of )?${MONTH}${YEAR}`,
    raw`${MONTH}\.? (?:the )?(?:${ORDINAL}|${NUMBER})(?!:\d|${HALF})${YEAR}`,
    `(?<=(?:on|for|by|until|till|is) )the ${ORDINAL}${ENDS_HERE}`,
    `(?:the )?(?:${ORDINAL}|last|end|start|beginning)(?: day| ${DAY_NAME})? of (?:(?:the|this|next|every|each) month|${MONTH})`,
    raw`\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|(?<=(?:on|for) )\d\d?/\d\d?${ENDS_HERE}`,
    '(?:this coming|this|next) (?:week(?:end)?|month|year)|(?:the )?end of (?:the|this|next) (?:week|year)',
    '(?<=(?:on|at|over|for) )the weekend|weekdays|weekends|week ?nights|work(?:ing )?days',
    `(?<=^|(?:on|at|until|till|before|after|is) )${HOLIDAY}${YEAR}${ENDS_HERE}`,
    `(?:in|after) (?:${ROUGHLY} )?${lengthIn(LONG_UNIT)}(?:['’]?s? time| from now)?`,
    `${lengthIn(LONG_UNIT)} (?:from now|later|(?:from|after|before)(?= (?:the |next |this )?(?:${NEAR_DAY}|${DAY_NAME}|${MONTH}|${HOLIDAY})))`,
    `(?:every|each) (?:(?:other|single|${NUMBER}|${ORDINAL}) )?(?:${LONG_UNIT}|${DAY_NAME}|week ?(?:day|end|night)|work(?:ing )?day|${PART_OF_DAY})`,
    `(?<=remind me )in ${MONTH}${ENDS_HERE}`,
    `every ${ORDINAL}|everyday|(?:once|twice) a ${LONG_UNIT}`,
    `(?:daily|nightly|weekly|fortnightly|monthly|yearly|annually)(?:${ENDS_HERE}|(?= (?:alarm|reminder)))`,
  ],
  part: [
    `(?:(?:early|late|later|first thing) )?(?:this|in the(?: early| late)?) ${PART_OF_DAY}s?|at night`,
    `(?<=(?:${NEAR_DAY}|${DAY_NAME}|weekday|\\d|${DIGIT}|${PART_OF_DAY} and) )${PART_OF_DAY}s?`,
  ],
  span: [
    `(?:in|after) (?:${ROUGHLY} )?${lengthIn(SHORT_UNIT)}(?:['’]?s? time| from now)?`,
    `${lengthIn(SHORT_UNIT)} (?:from now|later)`,
    `(?<=(?:alarm|reminder) for )${lengthIn(SHORT_UNIT)}`,
    `(?:every|each) (?:${lengthIn(SHORT_UNIT)}|hour|minute)|hourly`,
  ],
  limit: [
    `for (?:the next )?${lengthIn(LONG_UNIT)}|for the next (?:week|month)`,
    `(?:in|until|till|through|from|during) ${MONTH}${ENDS_HERE}`,
  ],
};
const MATCHERS = Object.entries(FORMS).flatMap(([role, forms]) =>
  forms.map((form) => ({
    role: role as Role,
    matcher: pattern('gi')`(?<![\w:/$£€])(?:${form})(?![\w/]|['’]s\b|:\d)`,
  })),
);
const GLUE = pattern(
  'i',
)`^[ ,]*(?:(?:and|at|on|of|for|by|the|starting|beginning|from|until|till|through|except|but not|before|after|${ROUGHLY}|@)[ ,]+)*$`;
const LEAD_IN = pattern(
  'i',
)`(?:\b(?:at|on|for|by|over|starting|from|sometime|${ROUGHLY})\s+|@ ?)*$`;
const POSSESSIVE = pattern(
  'i',
)`(?<!(?:about|of|remind.*) )\b(${NEAR_DAY}|tonight|${DAY_NAME}|(?:this|next) (?:week(?:end)?|${PART_OF_DAY}))['’]?s\b`;
const BEFORE_NAME = pattern('i')`${IN_TASK}(?<= )(?:the|my|our|an?) $`;
const AFTER_TIME = pattern('i')`^${ENDS_HERE}`;
const WAKING = /\b(wake (me|us|up)|wake-?up|get (me )?up|be up)\b/i;

interface Piece {
  start: number;
  end: number;
  roles: Set<Role>;
}

/**
 * Finds the phrase of time in a request, also when it is in two pieces: "tomorrow remind me at five to call mum"
 * gives "tomorrow at five" and "remind me to call mum". It is not async. It doesn't check that the time exists or is still to come.
 */
export function findWhen(text: string): FoundWhen | undefined {
  // The "nine o'clock news" and the "Friday report" are names of things.
  const isName = ({ start, end }: Piece): boolean =>
    BEFORE_NAME.test(text.slice(0, start)) && !AFTER_TIME.test(text.slice(end));
  const pieces = chosenPieces(
    text,
    piecesIn(text).filter((piece) => !isName(piece)),
  );
  if (pieces.length === 0) {
    const [words, day] = POSSESSIVE.exec(text) ?? [];
    return words && day ? { when: day, rest: tidy(text.replace(words, ' ')) } : undefined;
  }
  const when = pieces
    .map(({ start, end }) => text.slice(start, end))
    .join(' ')
    .replace(/^for (?=.)/i, '');
  const rest = tidy(
    pieces.reduceRight(
      (left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`,
      text,
    ),
  );
  // "Wake me at seven" is plainly for the morning, and the phrase alone wouldn't show that.
  const isForWaking =
    WAKING.test(rest) &&
    !/\bnap\b/i.test(rest) &&
    /^(?:(?:at|by) )?(?:(?:half|quarter|\d+) (?:past|to) )?(?:[5-9]|1[01])(?::\d\d| o'clock)?$/.test(
      standardSpelling(when),
    );
  return { when: isForWaking ? `${when} am` : when, rest };
}

const tidy = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/ ?,( ?,)+| ,/g, ',')
    .replace(/^[ ,]+|[ ,]+$/g, '');

/** Joins the matches that stand next to each other. */
function piecesIn(text: string): Piece[] {
  const matches = MATCHERS.flatMap(({ role, matcher }) =>
    [...text.matchAll(matcher)].map(({ index, 0: words }) => ({
      role,
      start: index,
      end: index + words.length,
    })),
  ).sort((a, b) => a.start - b.start || b.end - a.end);
  const pieces: Piece[] = [];
  for (const { role, start, end } of matches) {
    const last = pieces.at(-1);
    if (last && end <= last.end) continue;
    if (last && (start < last.end || GLUE.test(text.slice(last.end, start)))) {
      last.end = end;
      last.roles.add(role);
    } else {
      const lead = role === 'limit' ? '' : (LEAD_IN.exec(text.slice(0, start))?.[0] ?? '');
      pieces.push({ start: start - lead.length, end, roles: new Set([role]) });
    }
  }
  return pieces;
}

/** A second time belongs to what is to be done, as in "remind me at five to book a table for 8 pm". */
function chosenPieces(text: string, all: Piece[]): Piece[] {
  const wordsOf = ({ start, end }: Piece): string => text.slice(start, end);
  const repeats = all.some(
    (piece) =>
      /\b(every|each)|ly\b|days\b(?<!\d days)/i.test(wordsOf(piece)) &&
      !(piece.roles.size === 1 && piece.roles.has('limit')),
  );
  const pieces = all.filter(({ roles }) => repeats || roles.size > 1 || !roles.has('limit'));
  const isAside = (piece: Piece): boolean =>
    !piece.roles.has('limit') &&
    /^(for|about|from) /i.test(wordsOf(piece)) &&
    !/(^|\b(alarms?|reminder|up|one|it|me|set|weather|forecast) )$/i.test(
      text.slice(0, piece.start),
    );
  const direct = pieces.filter((piece) => !isAside(piece));
  const taken = new Set<Role>();
  return (direct.length > 0 ? direct : pieces).filter(({ roles }) => {
    const clashes =
      taken.has('span') ||
      [...roles].some((role) => taken.has(role) || (role === 'span' && taken.size > 0));
    if (!clashes) for (const role of roles) taken.add(role);
    return !clashes;
  });
}
