import { contentWords } from 'agent-harness';
import { cached } from './cached.ts';

/** Makes a pattern for any of these words, which are separated by commas and may be patterns themselves. */
export const anyOf = (words: string): string => `\\b(?:${words.split(/,\s+/).join('|')})\\b`;
export const pattern = (words: string): RegExp => new RegExp(anyOf(words), 'i');

const NEGATION = new RegExp(anyOf(`no, not, never, without, cannot, \\w+n['’]t`), 'gi');
const CHANGE =
  pattern(`now, nowadays, these days, no longer, any ?more, instead, actually, (?<!\\ba )new,
  a new (?:job|car|phone|house|flat|home|address|number|doctor|dentist),
  correction, moved, moving, relocated, changed, switched, swapped, replaced, renamed, stopped, quit,
  g[ai]ven? up, sold, left, started, joined, became, took over, taken over, retired, cancell?ed,
  rescheduled, postponed, increased, raised, lowered, reduced, gone (?:up|down|off), went (?:up|down),
  outgr[eo]wn?, died, passed away, broke up, split up, divorced, used to, turn(?:s|ed) out, upgraded`);
/** These frame a fact or date it, and say nothing of what it is about. */
const FRAMING = new Set(
  `remember forget note mind now nowadays actually currently still longer anymore instead new recently
   really way btw oh well ok okay don doesn didn isn aren never without got d since`.split(/\s+/),
);
const RELATIVES = new RegExp(
  anyOf(
    `(?:sister|brother|mother|mum|mom|father|dad|parent|son|daughter|kid|child|children|baby|wife|husband|partner|girlfriend|boyfriend|aunt|uncle|cousin|niece|nephew|grand(?:ma|pa|mother|father|son|daughter|parent)|friend|neighbou?r|colleague|flatmate|roommate)s?`,
  ),
  'gi',
);
/** Matches a name that begins a sentence, told from other first words by what follows it. */
const LEADING_NAME =
  /^(?!(?:I|We|You|It|He|She|They|User|The|This|That|There|Now|Also|Still|Currently|Recently|Just|Never|Always|Usually|Home|Address|Mr|Mrs|Ms|Dr)\b)(\p{Lu}\p{Ll}+)(?: \p{Lu}\p{Ll}+)?(?:['’]s\b| (?:now |has |no longer )?(?:lives|moved|works|drives|takes|likes|loves|hates|eats|is allergic|has)\b)/u;

const SENTENCE_END =
  /(?<!\b(?:Dr|Mr|Mrs|Ms|St|Prof|No|\p{Lu}|\p{L}\.\p{L})\.)(?<=[.!?])\s+|(?<=[。！？])|\n/u;
const NEW_CLAUSE =
  /(?:;\s+|,?\s+(?:and|but|so|because|given(?: that)?)\s+|,\s+|\s[–—-]\s)(?=(?:(?:also|now|please|oh|and|by the way),? )*(?:I|my|we|our|remember|don['’]t forget)\b)|(?:,\s+(?:and |so )?|;\s+)(?=(?:what|where|how|will|can|could|should|would|do|please|list|read|show|find|tell|open|check|remind)\b)/i;
/** What follows these holds only together with them. */
const DEPENDENT =
  /^(?:if|unless|when|whenever|suppose|imagine|pretend)\b|\b(?:says?|said|wrote|writes|claims?)\b|["“]/i;

export const negationsIn = (text: string): number => text.match(NEGATION)?.length ?? 0;

/** Tells whether the words say that something is no longer as it was. "New York" doesn't. */
export const tellsOfChange = cached((text) => CHANGE.test(text.replace(/\bNew (?=\p{Lu})/gu, '')));

export function stemOf(word: string): string {
  return word.replace(/^allerg.+/, 'allerg').replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, '');
}

/** Gives the words that a text is about, in order and without their endings. */
export const stemsOf = cached((text): readonly string[] => {
  const words = contentWords(text.replace(/\b(?:any more|these days)\b/gi, ''));
  return [...new Set(words.filter((word) => !FRAMING.has(word)).map(stemOf))];
});

/** Gives the share of `stems` that are among `others`. */
export function shareOf(stems: readonly string[], others: readonly string[]): number {
  return stems.filter((stem) => others.includes(stem)).length / Math.max(1, stems.length);
}

/** Tells whether a text says nothing that an earlier one didn't. */
export function repeats(text: string, earlier: string): boolean {
  return (
    shareOf(stemsOf(text), stemsOf(earlier)) === 1 && negationsIn(text) === negationsIn(earlier)
  );
}

export function sentencesOf(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** Gives the parts of a text that can each stand alone. */
export function clausesOf(text: string): string[] {
  // The reason for a question is not itself a question.
  const reasoned = text.replace(
    /,? (?:because|since|given(?: that)?) ((?:I|my)\b[^.?]{1,200})\?/gi,
    '? $1.',
  );
  return sentencesOf(reasoned).flatMap((sentence) =>
    DEPENDENT.test(sentence) ? sentence : sentence.split(NEW_CLAUSE).filter(Boolean),
  );
}

export const namesRelative = (text: string): boolean => text.search(RELATIVES) >= 0;

/** Lists the people that a text is about. An empty list means the user. */
export const peopleIn = cached((text): readonly string[] => {
  // Someone whom the user does a thing with is not who the fact is about.
  const own = text.replace(/\b(?:with|near) (?:my|our|their|his|her|a) \w+/gi, '');
  const people = [...(own.match(RELATIVES) ?? []), ...(LEADING_NAME.exec(own)?.slice(1) ?? [])];
  return people.map((person) => stemOf(person.toLowerCase()));
});

export function aboutSamePerson(one: string, other: string): boolean {
  const [first, second] = [peopleIn(one), peopleIn(other)];
  return first.length + second.length === 0 || shareOf(first, second) > 0;
}

export function isQuestion(text: string): boolean {
  return /^[^.。]*[?？]$/.test(text) || /^(what|when|where|who|which|how|why)\b[^.]*$/i.test(text);
}

const COMMAND =
  /^(?:please |now |then |just |and )*(?:read|list|show|open|find|search|look|check|sum|summari[sz]e|tell|give|write|save|delete|remove|move|copy|send|fetch|get|make|create|run|play|set|remind|plan|suggest|explain|translate|help|go|do|undo|forget|(?:can|could|will|would) you)\b|\bI(?: need| want| would like|['’]d like) (?:you|to know|to see|(?:an?|some) (?:[\w-]+ )?(?:recipe|list|summary|plan|idea|help|advice)s?)\b|\bI wonder\b/i;

/** Tells whether a clause states something, as opposed to asking for something. */
export function isStatement(clause: string): boolean {
  return !isQuestion(clause) && !COMMAND.test(clause);
}

const SMALL_TALK = /^(?:good|hello|hi|hey|thanks|thank you|ok|okay|bye)\b/i;

/** Tells whether the text is a single order or greeting that says nothing of the user, such as "Find the lease." */
export function isErrand(text: string): boolean {
  return (
    (COMMAND.test(text) || SMALL_TALK.test(text)) &&
    !/\b(?:I|we|our|is|are|was|has|that|because|since)\b|[,;.!?] +\S/i.test(text)
  );
}
