// Finds what a routine's instructions ask for that its profile can't do. It goes by words, so it warns and never refuses.
import { canBrief, canEdit, PROFILES, type Profile } from '../../src/skills/api.ts';

interface Ability {
  /** This completes "It can't". */
  what: string;
  askedBy: RegExp;
  isIn: (profile: Profile) => boolean;
}

const never = (): boolean => false;
/** A verb counts only where it gives an order, so that "any mail that Anna sent" asks to send nothing. */
const order = (verbs: string, rest = ''): RegExp =>
  new RegExp(`^(?:(?:please|also|first|next|finally|just|always|to) )*(?:${verbs})\\b${rest}`);

const ABILITIES: Ability[] = [
  {
    what: 'run commands, scripts or tests',
    askedBy: new RegExp(
      [
        order('(?:re-?)?run|execute', '(?! (?:through|over|down)\\b)').source,
        order('(?:re)?build|compile|deploy|install|upgrade|restart|reboot|lint|ping|ssh').source,
        order('update', '.*\\b(?:packages|dependencies|system)\\b').source,
        order(
          'check|see|verify|make sure',
          '.*\\b(?:(?:tests?|suite) (?:still )?pass|builds?$|compiles|disk (?:space|usage))',
        ).source,
        '\\b(?:(?:npm|pnpm|yarn|cargo|go|make) (?:run|test|build|check)|pytest|rsync|systemctl)\\b',
      ].join('|'),
    ),
    isIn: never,
  },
  {
    what: 'push or pull with git',
    askedBy: new RegExp(
      `${order('push|pull', '(?! (?:out|together|up|in)\\b)').source}|\\bgit (?:push|pull|fetch)\\b`,
    ),
    isIn: never,
  },
  {
    what: 'send mail or messages',
    askedBy: new RegExp(
      [
        order('send', '(?! me (?!.*\\b(?:e-?mail|text)\\b))').source,
        order('e-?mail|forward|reply|respond|tweet|post').source,
      ].join('|'),
    ),
    isIn: never,
  },
  { what: 'delete anything', askedBy: order('delete|erase|purge|empty|trash'), isIn: never },
  {
    what: 'open applications, play music or use the screen',
    askedBy: order('launch|play|click|take a screenshot|lock|turn (?:on|off|up|down)'),
    isIn: never,
  },
  {
    what: 'change your calendar, reminders or mailbox',
    askedBy: order(
      'add|put|schedule|book|set|create|cancel|mark|archive|draft',
      '.*\\b(?:calendar|meetings?|appointments?|reminders?|alarms?|as read|inbox|repl(?:y|ies))\\b',
    ),
    isIn: never,
  },
  {
    what: 'change files or lists',
    askedBy: new RegExp(
      [
        order('commit|rename|move|copy|edit|tidy|organi[sz]e|append|back up').source,
        order(
          'save|write|put|add|update|create|store',
          '.*(?:\\b(?:files?|folders?|notes|list)\\b|\\w\\.[a-z]{2,4}\\b)',
        ).source,
      ].join('|'),
    ),
    isIn: canEdit,
  },
  {
    what: 'read your calendar',
    askedBy: /\b(?:my|the|today's) (?:calendar|agenda|appointments|meetings)\b/,
    isIn: canBrief,
  },
  {
    what: 'look up the weather',
    askedBy: /\b(?:the|today's|tomorrow's) (?:weather|forecast)\b/,
    isIn: canBrief,
  },
  {
    what: 'use the web',
    askedBy: /https?:\/\/|\b(?:the web|online|the news|headlines|hacker news|website)\b/,
    isIn: canBrief,
  },
  {
    what: 'read your mail',
    askedBy: /\b(?:my|unread|new) (?:e-?mails?|mail|inbox)\b(?! folder|\.)/,
    isIn: (profile) => profile.mail || canBrief(profile),
  },
];

const FORBIDS = /^(?:but )?(?:don't|do not|never|no need|without|avoid)\b/;
const USER_FOLDER =
  /\b(?:[Mm]y|[Tt]he|in|from) (Downloads|Documents|Desktop|Pictures|Music|Videos)\b|\b(?:my|the) (downloads|documents|desktop|pictures|music|videos) folder\b/g;

/** Gives a sentence for each ability that the instructions seem to need and the profile lacks. */
export function missingAbilities(instructions: string, profile: Profile): string[] {
  const clauses = clausesOf(instructions);
  const needed = ABILITIES.filter(({ askedBy }) => clauses.some((clause) => askedBy.test(clause)));
  return needed.filter(({ isIn }) => !isIn(profile)).map(({ what }) => `it can't ${what}`);
}

/** Names a profile that could do all that the instructions seem to ask, if there is one. */
export function fittingProfile(instructions: string): string | undefined {
  return [...PROFILES].find(
    ([, profile]) => missingAbilities(instructions, profile).length === 0,
  )?.[0];
}

/** Gives the paths that the instructions name, with a folder such as Downloads as a path in the home folder. */
export function pathsIn(instructions: string): string[] {
  const written =
    instructions.match(/(?<![^\s("'`])(?:~|\/[\w.-]+)\/[^\s,;"'`)]*[^\s,;"'`).]/g) ?? [];
  const named = [...instructions.matchAll(USER_FOLDER)].map(([, capital, lower = '']) => {
    const name = capital ?? lower;
    return `~/${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  });
  return [...new Set([...written, ...named])];
}

function clausesOf(instructions: string): string[] {
  const sentences = instructions
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/[.!?;:](?:\s|$)|\n/);
  return sentences.flatMap((sentence) => {
    const clauses = sentence
      .split(/, (?:and |then |or )?| (?:and then|and|then|or) | (?=but )/)
      .map((clause) => clause.replace(/^[\s\d.)*#>`-]+|`/g, '').trim());
    // "Don't delete or move anything" forbids all that follows it.
    const end = clauses.findIndex((clause) => FORBIDS.test(clause));
    return end < 0 ? clauses : clauses.slice(0, end);
  });
}
