// This file says what dictation must know of a language. The data is in languages/.

export type Action =
  /** A mark clings to the word before it, an opener to the word after it, and a joiner to both. */
  | { type: 'mark' | 'open' | 'close' | 'join' | 'symbol'; text: string }
  /** This opens a quotation, or closes the one that is open. */
  | { type: 'quote' }
  /** The text is line breaks, which may have a full stop in front. */
  | { type: 'break'; text: string }
  | { type: 'scratch' | 'stop' };

export interface Command {
  /** These are the ways to say it. Letter case, accents, spaces and hyphens don't count. */
  say: string[];
  /** These are other spellings that recognisers give it. */
  heardAs?: string[];
  action: Action;
  /** It is an ordinary word when the words before it match this. */
  wordAfter?: RegExp;
  /** It is an ordinary word when the words after it match this. */
  wordBefore?: RegExp;
  /** It may be an ordinary word when the words before it match this, so the words after it decide. */
  doubtfulAfter?: RegExp;
  /** It is so common a word that it only counts with a pause or a punctuation mark beside it. */
  needsPause?: boolean;
}

type Words = ReadonlySet<string>;

/** These tell a pause in the middle of a sentence from its end. */
export interface Grammar {
  /** No sentence ends with one of these. */
  neverLast: Words;
  /** A sentence ends with one of these only now and then, as in "what it is for". */
  seldomLast: Words;
  /** Matches a sentence that is whole, although it ends in such a word. */
  finished: RegExp;
  /** Matches a sentence that goes on, although a whole clause follows, as in "I think that". */
  unfinished: RegExp;
  /** An utterance that starts with one of these goes on with the sentence before it. */
  neverFirst: Words;
  /** These start a sentence only when its main clause follows. */
  prepositions: Words;
  subordinators: Words;
  /** Matches the start of a sentence that looks like the rest of one, as in "Of course". */
  openingPhrase: RegExp;
  subjects: Words;
  /** These are the commonest verbs that make a clause, such as "is" and "has". */
  verbs: Words;
  /** These often start a sentence, as do the subjects. */
  openers: Words;
  /** A comma belongs in front of these. */
  commaBefore: Words;
  /** A comma belongs after these at the start of a sentence. */
  commaAfter: Words;
  /** These verbs introduce a quotation. */
  reporting: Words;
  /** These start a clause that describes a noun, or an infinitive. */
  relatives: Words;
  /** These start a clause that comes before its main clause, as "if" does. */
  conditions: Words;
  /** These verbs go on with the subject before the pause. Others may start a sentence that leaves its subject out. */
  verbsAfterSubject: Words;
  /** These are subjects or objects, so only a word after them shows which. */
  pronouns: Words;
  /** Matches the line that opens or closes a letter. */
  greeting: RegExp;
  /** Matches a line that only a signature follows. */
  signOff: RegExp;
  /** This is the mark after such a line. */
  afterSignOff: ',' | '';
  /** Matches the start of a question. */
  question: RegExp;
  /** Matches a question that has only begun, as "Could you please" has. */
  unfinishedQuestion: RegExp;
  /** A sentence that matches the first of a pair waits for a verb at its end, which matches the second. */
  awaitedVerbs?: readonly (readonly [sentence: RegExp, verb: RegExp])[];
}

export interface Capitals {
  /** A name follows these. */
  titles: Words;
  /** Tells whether a word that is common is part of a name all the same, as in "New York". */
  isInName?(word: string, previous: string, next: string): boolean;
  /** Tells whether a word in lower case is known to be written so in the middle of a sentence. */
  isCommon(word: string): boolean;
  /** Guesses the same for an unknown word, from the words beside it as they were written. */
  seemsCommon(word: string, previous: string, next: string): boolean;
  /** `isCommon` knows nearly every ordinary word. */
  knowsAllWords?: boolean;
  /** Nouns have capitals, and a letter goes on in lower case after its greeting, as in German. */
  forNouns?: boolean;
}

export interface NumberStyle {
  locale: 'en-US' | 'fr-FR' | 'de-DE' | 'es-ES';
  cardinal(value: number): string;
  ordinals(value: number): string[];
  /** These are the words for numbers that `cardinal` doesn't give. */
  otherWords: Record<string, number>;
  /** A smaller number stays a word, unless it has a unit or is part of a date or an address. */
  digitsFrom: number;
  /** These mean both "one" and "a". */
  articles: Words;
  /** This word may follow "hundred" or "thousand" inside a number. */
  and: string;
  decimalPoint: Words;
  /** These join the two numbers of a range or a choice. */
  ranges: Words;
  months: string[];
  /** These match the words after a number. */
  percent: RegExp;
  units: RegExp;
  currencies: Record<string, string>;
  /** A number after one of these, such as "page", is written in digits. */
  labels: Words;
}

export interface AddressWords {
  at: Words;
  /** This gives the sign for each word that is said inside an address. */
  signs: Record<string, string>;
  /** These endings of a domain are also ordinary words in this language. */
  doubtfulEndings: Words;
}

export interface Language {
  commands: Command[];
  /** This word in front of a command has the command's own words typed. */
  literal: string[];
  /** Matches words that need a noun after them, such as "a" or "the missing". */
  beforeNoun: RegExp;
  /** Matches such words that may also end a clause, as "for that" may. */
  endsInPronoun?: RegExp;
  /** These may lead up to "scratch that" without being the text to take back. */
  regrets: Words;
  fillers: RegExp;
  /** These are fillers only between two commas. */
  doubtfulFillers: Words;
  /** The full stop after one of these doesn't end a sentence. */
  abbreviations: Words;
  quotes: readonly [open: string, close: string];
  /** These marks have a no-break space in front, as in French. */
  spacedMarks?: string;
  /** This gives the mark that opens a sentence for the one that ends it, as in Spanish. */
  openingMarks?: Record<string, string>;
  grammar: Grammar;
  capitals: Capitals;
  numbers: NumberStyle;
  addresses: AddressWords;
}

export function setOf(words: string): Words {
  return new Set(words.match(/\S+/g));
}

/** Turns a list of patterns into a choice. The list is split at spaces, so "_" stands for a space in a pattern. */
export function oneOf(patterns: string): string {
  return `(?:${patterns.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
}

export function endingIn(patterns: string): RegExp {
  return new RegExp(`(?:^|[ '])${oneOf(patterns)}$`, 'iu');
}

export function startingWith(patterns: string): RegExp {
  return new RegExp(`^${oneOf(patterns)}(?![\\p{L}\\p{N}])`, 'iu');
}

export function command(say: string, action: Action, more: Partial<Command> = {}): Command {
  return { say: say.split(', '), action, ...more };
}

export const mark = (text: string): Action => ({ type: 'mark', text });
export const open = (text: string): Action => ({ type: 'open', text });
export const close = (text: string): Action => ({ type: 'close', text });
export const join = (text: string): Action => ({ type: 'join', text });
export const symbol = (text: string): Action => ({ type: 'symbol', text });
export const lineBreak = (text: string): Action => ({ type: 'break', text });
