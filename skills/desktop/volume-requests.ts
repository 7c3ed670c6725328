import type { Slots } from '../../src/skills/declaration-api.ts';

/** The volume changes by this many percent when the user names no amount. */
export const STEP = 10;

export const VOLUME_WORDS =
  /\b(volume|vol|sounds?|audio|speakers?|loud\w*|quiet\w*|soft\w*|(un ?)?mut(e|ed|ing)|(un)?silen(ced?|t)|(speak|talk) again|noisy?e?|hear|up|down|lower|higher|hush|blast|crank|voice)\b/;

/** The tool sets only the whole computer's output, and only at once. */
const BEYOND_THE_TOOL =
  /\b(tv|television|phone|ringer|ringtone|mic|microphone|alarms?|timers?|notifications?|tab|call|chat|bass|treble|bright\w*|screen|lights?|lamps?|heat\w*|thermostat|temp\w*|degrees|fans?|oven|ac|blinds|speed|slow\w*|fast\w*|seconds?|minutes?|hours?|until|till|when|while|after|tomorrow|tonight|oclock|pm|\d am|shut down)\b|^(what|is|how (?!about)|who|where|did)\b/;
/** Muting with no set end needs no timer, so the tool can do it. */
const OPEN_ENDED =
  / (for a (little |short )?while|(until|till) (further notice|i (say|tell|ask|unmute)\b.*))$/;
const NAMES_SOUND = /\b(volume|vol|sound|audio|speakers?|loudness)\b/;

const UNMUTE =
  /\b(un ?mute\w*|unsilence|(off|out of|end|cancel|stop|disable|remove|exit|undo) (the |of )?(mute|muting|silent|silence)|(mute|silent mode) off|(sound|audio|volume|speakers?) (back( on)?|on)( again| now)?$|((turn|switch|put) on|back( on)?|restore|enable) (the |my )?(sound|audio|volume|speakers?)( again| now)?$|(sound|audio|volume) restored|(speak|talk|hear (things|sound)) again)\b/;
const MUTE =
  /\b(mute\w*|muting|silenced?|silent|no (more )?(sound|audio|noise)|(sounds?|audio|volume|speakers?) (\w+ )?off|(off|kill|cut|disable) (all )?(the |my )?(sounds?|audio|volume|speakers?))\b/;

const NAMED_LEVELS: [RegExp, number][] = [
  [/\b(max|maximum|full|highest|loudest|all the way up|up all the way|as (loud|high) as)\b/, 100],
  [/\b(min|minimum|lowest|quietest|as (quiet|low) as)\b/, 5],
  [/\b(all the way down|down all the way)\b/, 0],
  [/(?<!\bby )\b(half|halfway|medium|middle)\b/, 50],
];
/** A complaint asks for the opposite of what it names, so these come first. */
const DIRECTIONS: [RegExp, number][] = [
  [/\b(too|so|very|really|bit) (loud|noisy|high)\b|\bless (loud|volume|noise|sound)\b/, -1],
  [/\b(too|so|very|really|bit) (quiet|soft|low|faint)\b|\bnot loud enough\b/, 1],
  [
    /\b(cant|cannot|can not|barely|hardly|hard to|trouble) hear\w*( you| it| that| anything| a thing| the \w+)?( very well| well| at all)?$/,
    1,
  ],
  [
    /\b(down|lower(ed)?|decreased?|reduced?|diminish\w*|lessen|weaken|descend|shrink|decline|downgrade|small(er)?|quiet\w*|soft\w*|drop|less|low|minus)\b/,
    -1,
  ],
  [
    /\b(up|raised?|increased?|bigger|louder|loudly|loud|higher|boost(ed)?|crank|more|high|amplify|plus)\b/,
    1,
  ],
];

/** The four volume intents sound alike to the classifier, so the words decide among them. */
export function readVolumeRequest(said: string): { intent: string; slots: Slots } | undefined {
  // Some languages have one word for "slow" and "quiet".
  const words = said
    .replace(OPEN_ENDED, '')
    .replace(/\bslow(?: down)?(?= (?:the |your )?volume)/, 'lower');
  if (OPEN_ENDED.test(said) && /\b(be|stay|keep) quiet$/.test(words))
    return { intent: 'volume.mute', slots: {} };
  if (BEYOND_THE_TOOL.test(words)) return undefined;
  if (UNMUTE.test(words)) return { intent: 'volume.unmute', slots: {} };
  if (MUTE.test(words)) return { intent: 'volume.mute', slots: {} };

  const [, preposition, digits, unit] =
    /(?:\b(to|at|by) (?:about |around |like |level |volume )?)?\b(\d+)\b( (?:notch|step|level|click|bar))?/.exec(
      words.replace(/\bfrom \d+/, ''),
    ) ?? [];
  const amount = digits === undefined ? undefined : Number(digits) * (unit ? STEP : 1);
  if (amount !== undefined && amount > 100) return undefined;
  const direction = DIRECTIONS.find(([pattern]) => pattern.test(words))?.[1];
  const isTarget = preposition === undefined ? direction === undefined : preposition !== 'by';
  const level = isTarget && amount !== undefined ? amount : namedLevelIn(words);
  if (level !== undefined) return { intent: 'volume.set', slots: { percent: level } };
  if (direction !== undefined) {
    const usual = /\b(a lot|much|way)\b(?! too)/.test(words) ? 2 * STEP : STEP;
    return { intent: 'volume.change', slots: { percent: direction * (amount ?? usual) } };
  }
  const asksToSet = /\b(set|change|adjust)\b/.test(words) && NAMES_SOUND.test(words);
  return asksToSet && amount === undefined ? { intent: 'volume.set', slots: {} } : undefined;
}

/** Reads the answer to "To what level?". */
export function readLevel(words: string): Slots | undefined {
  const digits = /^(?:(?:to|at|about|make it|set it to) )*(100|\d\d?)(?: percent)?$/.exec(
    words,
  )?.[1];
  const percent = digits === undefined ? namedLevelIn(words) : Number(digits);
  return percent === undefined ? undefined : { percent };
}

function namedLevelIn(words: string): number | undefined {
  return NAMED_LEVELS.find(([pattern]) => pattern.test(words))?.[1];
}
