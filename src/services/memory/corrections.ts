import { mattersForSafety, shareTopic } from './topics.ts';
import {
  aboutSamePerson,
  clausesOf,
  negationsIn,
  pattern,
  repeats,
  sentencesOf,
  shareOf,
  stemsOf,
  tellsOfChange,
} from './wording.ts';

/** A claim gives the value of a thing that has only one value at a time. */
interface Claim {
  thing: string;
  value: string;
}

const NAME = String.raw`\p{Lu}[\p{L}'’.&-]*(?: (?:\p{Lu}[\p{L}'’.&-]*|upon|on(?= \p{Lu})))*`;
const NUMBER = String.raw`[£$€+]?\p{L}{0,3}\d[\p{L}\d:/.,-]*(?: \d+)*(?: ?[ap]m)?`;
/** Each matches a whole clause, so a note that says anything more is no claim, and is never removed. */
const FORMS = Object.entries({
  home: `(.*?)(?:[Ll]iv(?:es?|ing) in|(?:[Mm]oved|[Rr]elocated)(?: house| back)?(?: from ${NAME})? to) (${NAME})`,
  work: `(.*?)[Ww]ork(?:s|ing)? (?:at|for) (${NAME})`,
  car: `(.*?)[Dd]rives? an? ((?:\\p{Ll}+ )?${NAME})`,
  name: `(.+?) (?:is|are|changed to) (${NAME})`,
  number: `(.+?) (?:is|are|changed to) (${NUMBER})`,
}).map(([kind, form]) => ({ kind, form: new RegExp(`^${form}$`, 'u') }));

const WHEN =
  /,? \b(?:now|these days|instead|actually|just|recently|last (?:week|month|year))\b|^(?:Now|Actually|Correction)[,:]? |[.!]$/g;
const NO_PLACE =
  pattern(`\\w+day, January, February, March, April, May, June, July, August, September, October, November,
  December, Linux, Windows, Mac\\w*, Android, Ubuntu, Debian, Fedora, Arch, GNOME, KDE, Wayland, Firefox, Chrome, Gmail,
  Vodafone, Spotify, Sales, Marketing, Finance`);
const OVERTURNS =
  pattern(`now, these days, instead, actually, correction, moved, relocated, changed, switched, no longer,
  any ?more, new (?:job|address|\\w* ?(?:number|code|dentist|doctor|landlord|manager|boss))`);
const ADDS = pattern('also, too, as well, another, other, second, both, if, might, maybe');

function claimOf(clause: string): Claim | undefined {
  const bare = clause.replace(WHEN, '').trim();
  for (const { kind, form } of FORMS) {
    const [, subject, value] = form.exec(bare) ?? [];
    if (subject === undefined || value === undefined) continue;
    const stems = stemsOf(subject);
    const isOwn = kind !== 'name' && kind !== 'number';
    if (negationsIn(bare) > 0 || (!isOwn && stems.length === 0)) return undefined;
    if (kind === 'home' && NO_PLACE.test(value)) return undefined;
    return { thing: `${kind} ${stems.join(' ')}`, value };
  }
  return undefined;
}

/**
 * Tells whether a fact leaves no doubt that a note is out of date. `said` is what the user has just said. It takes a
 * word such as "now" or "moved", since "I live in Headingley" may only add to "I live in Leeds".
 */
export function surelyReplaces(fact: string, note: string, said: string): boolean {
  if (clausesOf(note).length !== 1) return false;
  const old = claimOf(note);
  return clausesOf(fact).some((clause) => {
    const claim = claimOf(clause);
    const about = stemsOf(claim?.value ?? clause);
    const tells = (text: string): boolean => shareOf(about, stemsOf(text)) === 1;
    // The model may note "Moved to York" when the user said that of a sister.
    const told = clausesOf(said).filter(tells);
    if (told.length > 0 && !told.some((one) => aboutSamePerson(one, note))) return false;
    const words = [clause, ...sentencesOf(said).filter(tells)];
    if (!words.some((one) => OVERTURNS.test(one)) || words.some((one) => ADDS.test(one)))
      return false;
    if (old && claim) return old.thing === claim.thing && !repeats(claim.value, old.value);
    const denies = negationsIn(clause) === 1 && negationsIn(note) === 0;
    return denies && about.length > 0 && about.join() === stemsOf(note).join();
  });
}

/** Finds the one note that the model means by these words, if there is just one. */
export function noteNamed(words: string, notes: readonly string[]): string | undefined {
  const stems = stemsOf(words);
  const holding = notes.filter((note) => shareOf(stems, stemsOf(note)) === 1);
  const exact = holding.filter((note) => repeats(note, words));
  const found = new Set(exact.length > 0 ? exact : holding);
  return found.size === 1 ? [...found][0] : undefined;
}

/**
 * Decides whether to take the model's word that a fact replaces a note. A note that matters for
 * safety needs the user's too.
 */
export function mayReplace(fact: string, note: string, said: string): boolean {
  const partsOf = (text: string): number => text.split(/,? and |; |[.!] (?=I|My)/).length;
  if (partsOf(note) > partsOf(fact) || !aboutSamePerson(fact, note) || ADDS.test(said))
    return false;
  return tellsOfChange(said) || negationsIn(said) > 0 || !mattersForSafety(note);
}

/** Tells whether a later note may have overturned an earlier one, going by their words alone. */
export function mayDisagree(later: string, earlier: string): boolean {
  const shared = shareOf(stemsOf(earlier), stemsOf(later));
  const turns = tellsOfChange(later) || negationsIn(later) !== negationsIn(earlier);
  return later !== earlier && (shareTopic(later, earlier) || shared > 0.5 || (turns && shared > 0));
}
