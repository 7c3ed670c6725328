import { findWhen, type Said, type Slots } from '../../src/skills/declaration-api.ts';

/** The reply answers the first of these that the request names. */
const SUBJECTS = {
  sunrise: /\b(sun ?rise|dawn|sun (rises?|comes? up)|get light)\b/,
  sunset: /\b(sun ?set|sundown|dusk|sun (sets?|go(es)? down)|get dark)\b/,
  snow: /\b(snow\w*|sleet|blizzard|shovel)\b/,
  storm: /\b(storm\w*|thunder\w*|lightning)\b/,
  rain: /\b(rain\w*|umbrella|brolly|wellies|showers?|drizzl\w+|precipitation|wet|dry|pour\w*)\b/,
  clothes:
    /\b(coats?|jackets?|sweater|jumper|gloves|mittens|scarf|hat|hoodie|clothes|shorts|t shirt|sandals|wear|dress|bundle)\b/,
  wind: /\b(winds?|windy|breez\w+|gust\w*)\b/,
  humidity: /\b(humid\w*|muggy)\b/,
  sun: /\b(sunscreen|sunblock|sun cream|uv)\b/,
  temperature:
    /\b(temp|temperatures?|degrees|hot\w*|cold\w*|warm\w*|chilly|cool\w*|freez\w+|frost\w*|icy|mild|highs?|lows?|heat)\b/,
};
export type Subject = keyof typeof SUBJECTS;
export const SUBJECT_NAMES = Object.keys(SUBJECTS) as Subject[];

export const WEATHER_WORDS = new RegExp(
  [
    /\b(weather\w*|whether|forecast\w*|outside|out there|outdoors|conditions|climate|sun\w*|cloud\w*|overcast|fog\w*|sky|skies|clear|hail|(nice|nasty|pleasant|like) (day|out))\b/,
    ...Object.values(SUBJECTS),
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** People also ask about the weather by way of their plans, as in "is it a good day for a picnic". */
export const WEATHER_HINTS =
  /\b(nice|fine|pleasant|lovely|good day|picnic|barbecue|bbq|beach|washing|laundry|boots|ice|(is|will) it .*like)\b/;

/** The service has neither the past, nor averages, nor anything indoors. */
const NO_FORECAST =
  /\b(yesterday|last|ago|did|was|were|usual\w*|average|typical\w*|normally|ever|often|season|month|year|summer|winter|pollen|air quality|tides?|warnings?|alerts?|hurricanes?|tornado\w*|oven|fridge|thermostat|inside|indoors|in here|(bed)?room|kitchen|(?<!(?:at|near|outside) my )house|water(?! the)|cpu|body|mars|moon|venus|remind|alarm|wake|list|calendar|traffic|every|celsius|fahrenheit)\b|\b(in|during) (january|february|march|april|may|june|july|august|september|october|november|december)$|^(set|change|turn|make|buy|order|add|play)\b/;
/** Appliances have temperatures too, and markets have forecasts. */
const NOT_WEATHER =
  /\b(freezer|refrigerator|stove|heater|boiler|radiator|kettle|dryer|fryer|cooker|conditioner|tub|sauna|laptop|gpu|engine|sales|revenue|profit|earnings|budget|economic|stocks?|prices|inflation|election|horoscope|market forecast)\b|\b(temp|temperature) of (the|my|a) (?!air|day|city|town|week)|\bhow (hot|cold|warm) is (the|my) (?!weather|temp|air|day|wind|morning|afternoon|evening|night|week|area|city|town)/;
/** One unknown word before the request is what the user calls the assistant, or how that was heard. */
const CALLED_NAME =
  /^[\p{L}]+,? (?:please |(?:can|could) you )?(?=(?:what|how|tell|show|give|check|get)\b|(?:weather|forecast|temperature) (?!forecast|report))/iu;
/** These names begin with a word that would otherwise be taken for part of the question. */
const ODD_TOWN =
  /^(?:(?:hot|cold|warm) springs?|high (?:point|wycombe)|sun (?:valley|city|prairie)|isle of \w+|district of columbia|nice(?=$|,| france))\b/i;
const REMARK =
  /^(?:(?:it is|it's|the weather is|what a|i (?:love|hate|like|hope))\b)(?!.*\b(?:or not|right|isn'?t it|should|do i|will|what|how)\b)/i;
/** `findWhen` looks for moments, and a forecast may also be for several days. */
const STRETCH =
  /\b(?:(?:for|over|in|during|on|at) )?((?:the )?(?:rest of (?:the|this) (?:day|week)|(?:next|coming) (?:few|couple of|\w+) days)|(?:the|this|next)(?: coming| whole)? week(?:end)?|\w+[ -]day(?= (?:weather|forecast|outlook))|(?<=for )\w+ days|weekly|weekend|extended)(?:'s| ahead)?\b/i;
const NOW =
  /\b(?:right now|now|currently|at the moment|at present|later(?: on)?|outside|out there)\b/gi;

/** None of these is in the name of a town, so a name ends where one begins. */
const COMMON_WORD =
  /^(?:a|an|my|our|your|me|us|i|i'm|we|you|it|it's|its|is|are|be|will|would|going|gonna|should|do|does|can|there|here|this|that|these|what|what's|whats|how|how's|when|which|if|or|and|so|to|for|in|at|on|of|with|like|look|looks|looking|today|today's|tomorrow|tonight|right|please|get|tell|give|show|check|know|find|need|want|any|some|much|current|local|latest|full|detailed|daily|hourly|report|update|info|information|status|details|outlook|chance|level|speed|index|time|day|week|morning|afternoon|evening|night|area|town|location|home|house|work|general|store|out|good|bad|nice|okay|expected|coming|doing|improve|change|hold|stay|people|kids|up|describe|read|say|about|minimum|maximum|min|max|exact|actual|accurate|present|upcoming|future|overall|outdoor|quick|severe|lowest|highest|predicted|inches|centimet(?:er|re)s|total|golf|tennis)$/i;
const MAX_PLACE_WORDS = 5;

/** Reads the place, the time and the subject of a question about the weather. Each may be left out. */
export function readWeatherRequest({ text, words }: Said): Slots | undefined {
  if (NO_FORECAST.test(words) || NOT_WEATHER.test(words) || REMARK.test(text)) return undefined;
  if (/\bclimate\b/.test(words) && !/\b(today|tomorrow|now)\b/.test(words)) return undefined;
  const stretch = STRETCH.exec(text);
  const found = stretch
    ? { when: stretch[1], rest: text.replace(stretch[0], ' ') }
    : findWhen(text);
  const rest = (found?.rest ?? text)
    .replace(NOW, ' ')
    .replace(/\b(?:the )?(?:state|city|town) of /gi, '')
    .replace(/\s+/g, ' ')
    .trim();
  const places = placesIn(rest);
  // The tool looks up one town, and can't know where "there" or "my mum's" is.
  if (
    places.length > 1 ||
    /\b(?:over there|(?:weather|like|it) there|(?:at|in) my \w+'s|where (?!i am))/i.test(rest)
  )
    return undefined;
  const [place] = places;
  const asked = place ? words.replace(place.toLowerCase(), '') : words;
  const about = SUBJECT_NAMES.find((name) => SUBJECTS[name].test(asked));
  const when = found?.when ?? impliedTime(words);
  return { ...(place && { place }), ...(when && { when }), ...(about && { about }) };
}

/** Reads the answer to "Which town?". */
export function readTown({ text }: Said): Slots | undefined {
  const said = text.replace(
    /^(?:(?:i(?:'m| am| live)|we(?:'re| are)|it(?:'s| is)) )?(?:(?:in|for|at) )?/i,
    '',
  );
  return nameAtStart(said) === said ? { place: said } : undefined;
}

function impliedTime(words: string): string | undefined {
  if (/^(when|(what|which) days?) .*\b(rain|snow)/.test(words)) return 'this week';
  if (/\bovernight\b/.test(words)) return 'tonight';
  return /\blater\b/.test(words) ? 'today' : undefined;
}

function placesIn(text: string): string[] {
  const after = (lead: RegExp): string[] =>
    [...text.matchAll(lead)].flatMap(
      ({ index, 0: words }) => nameAtStart(text.slice(index + words.length)) ?? [],
    );
  const located = after(
    /\b(?:in|at|near|around|(?:trip|flying|travell?ing|driving|heading) to|(?<=\b(?:i'm|i am|we're|we are) )going to(?! (?:be|need|go|get|have|wear|take|want|walk|run|play|school|bed|church)\b)) /gi,
  );
  if (located.length > 0) return [...located, ...after(/\b(?:and|or) (?!not\b)/gi)];
  const named = after(
    /\b(?:weather|temperature|forecast|report|outlook|conditions|highs?|lows?|temp|snowfall|totals|like|be|time|pack .*) (?:for|of) /gi,
  );
  if (named.length > 0) return named.slice(0, 1);
  // Terse requests have no preposition: "weather Oslo" and "Oslo weather".
  const bare = bareNameIn(text.replace(CALLED_NAME, '')) ?? bareNameIn(text);
  return bare === undefined ? [] : [bare];
}

function bareNameIn(text: string): string | undefined {
  const [, behind, ahead] =
    /^(?:weather|forecast|temperature)(?: forecast| report)? (.+)$|^(?:(?:what(?:'s| is)|how(?:'s| is)|(?:tell|show|give) me|check|get) (?:the )?)?(.+?)(?:'s)? (?:weather|forecast|temperature)\b/i.exec(
      text,
    ) ?? [];
  const bare = behind ?? ahead;
  return bare !== undefined && nameAtStart(bare) === bare ? bare : undefined;
}

function nameAtStart(text: string): string | undefined {
  const all = text.split(' ');
  const oddWords = ODD_TOWN.exec(text)?.[0].split(' ').length ?? 0;
  const end = all.findIndex((word, at) => {
    if (at < oddWords) return false;
    // "Portland, ME" and "Salem, OR" end in a state, not in a word.
    if (/^[A-Za-z]{2}$/.test(word) && all[at - 1]?.endsWith(',') && at === all.length - 1)
      return false;
    if (at > 0 && /^the$/i.test(word)) return true;
    if (at > 0 && /^town$/i.test(word)) return false;
    if (at > 0 && /^[A-Z]{2}$/.test(word) && /[a-z]/.test(text)) return false;
    const plain = word.replace(/,$/, '').toLowerCase();
    const isWeather =
      WEATHER_WORDS.test(plain) &&
      !/^(?:sun|wind|rain|snow|cold|hot)\w{4,}/.test(
        plain.replace(/ing$|shine$|rise$|screen$/, ''),
      );
    return COMMON_WORD.test(plain) || isWeather || !/^[\p{L}.'-]+$|^\d{5}$/u.test(plain);
  });
  const words = end < 0 ? all : all.slice(0, end);
  const name = words.join(' ').replace(/,$/, '');
  // "The Hague" is a town, and "the park" isn't.
  const isThing =
    /^the\b(?! (?:hague|bronx|uk|us|usa|netherlands|philippines|bahamas|lake district|isle of)\b)/i.test(
      name,
    );
  return name === '' || isThing || words.length > MAX_PLACE_WORDS ? undefined : name;
}
