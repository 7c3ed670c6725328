import { call, type SkillDeclaration, type Slots } from '../../src/skills/declaration-api.ts';

/** These repeat something else: a song, an alarm, or words that the user gives. */
const REPEATS_ANOTHER_THING =
  /^again$|^(read|do|run|try|send) |\b(songs?|tracks?|music|album|playlist|episode|alarms?|timers?|reminders?|every|daily|after me|slow\w*|fast\w*|louder|in (?!case)\w+|about|on repeat|order|i (just )?(say|said))\b/;
/** "Hello again, you" is a greeting. Its first word may have been taken off by now. */
const GREETS_AGAIN =
  /^(?:(?:hello|hi|hey|good \w+) )?again\b(?!.*\b(?:please|say|said|repeat|hear|catch|more)\b)/;
const SPEEDS: [RegExp, string][] = [
  [/\b(normal\w*|regular|usual|default|original|reset|standard)\b/, 'normal'],
  [/\b(too|so|very|really|less|bit) (fast|quick\w*)\b(?<!er)/, 'slower'],
  [/\b(too|so|very|really|less) slow(ly)?\b/, 'faster'],
  [/\b(slow\w*|decrease|reduce|lower|down)\b/, 'slower'],
  [/\b(fast\w*|quick\w*|increase|raise|up|rapid\w*)\b/, 'faster'],
];
const ANOTHER_SPEED =
  /\b(music|song|video|podcast|audiobook|playback|fan|internet|computer|mouse|car|download|(that|it) again|repeat|i (speak|talk))\b|^speak up\b|\d/;
/** "What can you do about my rent" asks for help with that subject. */
const NAMES_A_SUBJECT = /\b(about|with|if|when|in) (?!your\b|what\b)\w|\bhelp me (?!with$|out$)\w/;

function readSpeed(words: string): Slots | undefined {
  const speed = SPEEDS.find(([pattern]) => pattern.test(words))?.[1];
  return speed === undefined ? undefined : { speed };
}

export default {
  about: {
    title: 'Conversation',
    icon: 'MessageCircle',
    description: 'Repeats an answer, speaks faster or slower, and starts afresh.',
  },
  intents: {
    'speech.repeat': {
      rules: [
        'say (that|it) again',
        'repeat that',
        'what did you [just] say',
        'i didnt (catch|hear) that',
      ],
      learned: {
        keywords:
          /\b(repeat\w*|again|say|said|pardon|catch|hear|missed|more time|once more|what was that)\b/,
        read: ({ words }) =>
          REPEATS_ANOTHER_THING.test(words) || GREETS_AGAIN.test(words) ? undefined : {},
      },
      example: 'Say that again',
      call: () => call('repeat_reply'),
    },
    'speech.speed': {
      learned: {
        keywords: /\b(slow\w*|fast\w*|quick\w*|speed|pace|rate|normally|rapid\w*)\b/,
        read({ words }) {
          if (ANOTHER_SPEED.test(words)) return undefined;
          return readSpeed(words) ?? (/\b(change|adjust|set)\b/.test(words) ? {} : undefined);
        },
      },
      example: 'Speak more slowly',
      ask: ({ speed }) =>
        speed === undefined
          ? {
              text: 'Slower, faster, or at normal speed?',
              take: ({ words }) => (words.split(' ').length <= 4 ? readSpeed(words) : undefined),
            }
          : undefined,
      call: ({ speed }) => call('set_speech_speed', { speed }),
    },
    'conversation.new': {
      rules: ['[start] [a] new (conversation|chat)'],
      learned: {
        keywords:
          /\b(conversation|chat|session|context|topic|start\w* (over|afresh|fresh|again|from scratch)|slate|fresh start)\b/,
        read: ({ words }) =>
          /\b(with(?! a (clean|blank|fresh|new))|about|delete|erase|history|song|timer|game|save|export|summari[sz]e)\b/.test(
            words,
          )
            ? undefined
            : {},
      },
      example: 'Start a new conversation',
      call: () => call('start_new_conversation'),
    },
    help: {
      rules: ['help', 'what can (you do|i say)', 'how can you (help|assist) [me]'],
      learned: {
        keywords:
          /\b(help|do|ask|say|capab\w+|abilities|features|skills|commands|functions|options|good (for|at)|assist|use you|offer|handle)\b/,
        read: ({ words }) => (NAMES_A_SUBJECT.test(words) ? undefined : {}),
      },
      call: () => call('list_abilities'),
    },
  },
} satisfies SkillDeclaration;
