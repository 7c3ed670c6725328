// These intents tell the time and the date, here and elsewhere, and count the days to a date.
import {
  anyOf,
  call,
  findWhen,
  given,
  subjectOf,
  without,
  type Intent,
  type IntentContext,
  type Question,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';

const family = 'clock';

/** A question to the clock is made of these words. Any other word is a place, a date, or a sign of some other question. */
const ASKING = anyOf(
  "(?:what|it)'?s|i'?d|what|which|how|is|it|are|we|do|does|they|you|i|me|my|the|a|will|would|be|was|may(?= i\\b)|can|could|have|got|get|any idea",
  'tell|say|says|speak|read|give|show|showing|display|check|find(?: out)?|look up|let|know|happen|need|want|like|wonder|forgot|remind|update|make',
  'now|right|current|currently|present|exact|exactly|correct|local|full|moment|here|sorry|please|again|over|much|late|going to|getting to|area|outside|actual|actually|precise|precisely|kindly|about',
);
const TIME = anyOf('time|clock|hours?|late');
const DATE = anyOf('date|day|weekday|month|year');

function readTime({ words }: Said): Slots | undefined {
  const isCheck = /^is it (?:past .+|.+ yet)$/.test(words);
  const rest = isCheck ? findWhen(words.replace(/^is it (?:past )?| yet$/g, ' at '))?.rest : words;
  if (rest === undefined || !(isCheck || TIME.test(words))) return undefined;
  return subjectOf(without(rest, ASKING, TIME, /\b(?:of (?:the )?day|today|zone|where i am)\b/))
    ? undefined
    : {};
}

const DATE_FILLER = anyOf(
  '(?<=(?<!last |first )\\b(?:day|date) )of the (?:week|month)|(?:falls?|lands?|comes(?= on))(?: on)?|(?<!of )this (?:year|month)|this$|when',
);

/** Finds the day in "Easter date" and "what day will Christmas be", where no small word marks it as one. */
function findDay(text: string): ReturnType<typeof findWhen> {
  const found = findWhen(text);
  if (found) return found;
  const name = subjectOf(without(text, /\b(?:(?:what|which) day|date|weekday)\b/, ASKING));
  return name ? findWhen(`on ${name}`) : undefined;
}

function readDate({ text, words }: Said): Slots | undefined {
  if (
    /^(?:is (?:it|today) (?:\w+day|the \w+)(?: or (?:\w+day|the \w+))?(?: today)?|what is today)$/.test(
      words,
    )
  )
    return {};
  if (/^(?:i have|what a)\b/.test(words)) return undefined;
  // A date is always read as the coming one.
  if (/\bwas\b/.test(words) && !/\byesterday/.test(words)) return undefined;
  const plain = without(
    text
      .replace(/'s (?=date|full)/gi, ' ')
      .replace(
        /(?<=(?:first|second|third|fourth|last) \w*day) (?:in )?(?=(?:this|next|the) month)/i,
        ' of ',
      ),
    DATE_FILLER,
  ).replace(/^(is .+) a \w+day$|^(is tomorrow) \w+day$/i, 'what day $1$2');
  const { when, rest = plain } = findDay(plain.replace(/\bdoes\b/i, 'is')) ?? {};
  if (subjectOf(without(rest, ASKING, DATE, /\band time\b|\btime and\b/))) return undefined;
  if (!when || /^today$/i.test(when))
    return DATE.test(words) ? given({ tell: tellOf(words) }) : undefined;
  return /\d ?[ap]\.?m|:|\b(?:every|hours?|minutes?|last(?! \w+ of))\b/i.test(when)
    ? undefined
    : { when: when.replace(/^on /i, '') };
}

function tellOf(words: string): string | undefined {
  if (/\btime\b/.test(words)) return 'time and date';
  return /\byear\b/.test(words) ? 'year' : undefined;
}

const PART_OF_DAY =
  /^is it (?:still |already )?(?:morning|afternoon|evening|night|daytime)(?= in )/i;
const DIFFERENCE = anyOf('difference|ahead|behind');

const UNNAMED_PLACE =
  /\b(?:another|different|other|some) (?:city|country|place|state|time ?zone)$|\b(?:somewhere else|elsewhere|abroad|overseas)$|\bworld (?:clock|time)$|\btime (?:is it )?in$/;
/** "New England" is not in England. */
const PART_OF_A_NAME = /^(?:new|north|south|east|west|central|little|latin|inner)\b/i;

/** A town that is too small for the list of cities has the time of the state or the country that follows it. */
function regionsIn(place: string, text: string): string[] {
  if (!text.includes(`in ${place}`)) return [];
  const words = place.replaceAll(',', '').split(' ');
  return [1, 2]
    .filter((start) => start < words.length && !PART_OF_A_NAME.test(words[start - 1] ?? ''))
    .map((start) => words.slice(start).join(' '));
}

const WHICH_PLACE: Question = {
  text: 'For which place?',
  take({ text, words }) {
    const place = subjectOf(without(text, TIME));
    const isName = words.split(' ').length <= 4 && !/^(?:what|how|set|i|yes|no)\b/.test(words);
    return place && isName ? { place } : undefined;
  },
};

async function readPlace(
  { text, words }: Said,
  { now }: IntentContext,
): Promise<Slots | undefined> {
  const found = findWhen(
    text
      .replace(PART_OF_DAY, '')
      .replace(/\btoday'?s?\b/i, '')
      .replace(/\bwhen it(?:'s| is)\b/i, 'at'),
  );
  // The tool converts a time here to the time there, and not the other way round.
  const isFromHere = /\b(?:here|my time)$|\bwill it be\b|^what is \d.* in /.test(words);
  if (found && (!isFromHere || !/\d|noon|midnight/.test(words) || /\bhere when\b/.test(words)))
    return undefined;
  if (/^(?:what|which) time ?zone|^have /.test(words)) return undefined;
  if (!found && UNNAMED_PLACE.test(words)) return {};
  const named = subjectOf(
    without(
      found?.rest ?? text,
      PART_OF_DAY,
      /\b(?:today'?s?|my time|time ?zone|between|many|from us)\b/,
      ASKING,
      TIME,
      DATE,
      DIFFERENCE,
    ),
  );
  if (!named) return undefined;
  const { zonesOf } = await import('../places.ts');
  const place = [named, ...regionsIn(named, text)].find((one) => zonesOf(one, now.ms).length > 0);
  if (!place) return undefined;
  const zones = zonesOf(place, now.ms);
  const tell = DIFFERENCE.test(words)
    ? 'difference'
    : DATE.test(words)
      ? (tellOf(words) ?? 'date')
      : undefined;
  const cities = zones.length > 1 ? zones.map(({ name }) => name) : undefined;
  return given({ place, when: found?.when, tell, cities });
}

const UNTIL = anyOf('how (?:many|long|much|far|soon)|days|countdown');
const COUNTING = anyOf(
  'many|more|days|sleeps|weeks|hours|long|longer|time|far|away|off|soon|left|remain(?:ing)?|to go|there|number|count|countdown',
  '(?:from|between) (?:now|today)|until|till?|before',
);

function readUntil({ text, words }: Said): Slots | undefined {
  if (/\b(?:since|ago|my)\b|\bdays (?:are )?(?:there )?in\b/.test(words)) return undefined;
  const target = subjectOf(without(text, COUNTING, ASKING)) ?? '';
  const end = /^(?:end of |this )?(year|month)$/i.exec(target)?.[1];
  const found = end
    ? { when: `the end of the ${end}`, rest: '' }
    : (findWhen(`on ${target}`) ?? findWhen(`on the ${target}`));
  if (!found || subjectOf(found.rest)) return undefined;
  return { when: found.when.replace(/^on /, '') };
}

export const clockIntents: Record<string, Intent> = {
  'clock.time': {
    rules: [
      'what time (is it|it is) <now>',
      '(what is|tell me|give me) the [current] time <now>',
      'tell me what time it is',
      '[the] [current] time',
    ],
    learned: { keywords: anyOf(TIME.source, '^is it'), family, isStrict: true, read: readTime },
    call: () => call('clock', { tell: 'time' }),
  },
  'clock.date': {
    rules: [
      '(what is|tell me|give me) (the [current] date [today]|todays date)',
      'what (day|date) (is it [today]|is today|it is)',
      '(todays date|[the] [current] date)',
    ],
    learned: {
      keywords: anyOf(DATE.source, '\\w+day|when (?:is|does)'),
      family,
      isStrict: true,
      read: readDate,
    },
    call: ({ when, tell = 'date' }) => call('clock', { tell, when }),
  },
  'clock.world': {
    learned: {
      keywords: anyOf(TIME.source, 'date|day', PART_OF_DAY.source),
      family,
      read: readPlace,
    },
    example: 'What time is it in Tokyo?',
    suggestionRank: 4,
    ask: ({ place, cities }) =>
      Array.isArray(cities)
        ? {
            text: `There are several time zones there. Which city, such as ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(cities.slice(0, 3))}?`,
            take({ text }) {
              const city = subjectOf(without(text, TIME));
              return city && city.split(' ').length <= 3
                ? { place: `${city}, ${String(place)}`, cities: undefined }
                : undefined;
            },
          }
        : place
          ? undefined
          : WHICH_PLACE,
    call: ({ place, when, tell = 'time' }) => call('clock', { tell, place, when }),
  },
  'clock.until': {
    learned: { keywords: UNTIL, family, isStrict: true, read: readUntil },
    example: 'How many days until Christmas?',
    call: ({ when }) => call('time_until', { when }),
  },
};
