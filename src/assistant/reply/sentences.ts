import { speakable } from './speakable.ts';

/** A sentence that runs on past this is cut at a comma or a space, so that speech can keep up. */
const LONGEST = 300;

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const NUMBERED = /^\s*(\d{1,3})[.)]\s+/;
const TABLE_OR_REFERENCE = /^\s*(\||\[[^\]]+\]:\s)/;
/** The sign in ">5 days" starts no quotation. */
const LINE_MARKERS = /^\s*(?:(?:#{1,6}|[-*+•]|\[[ xX]\])\s+|>(?![=$€£\d])\s*)+/;
/** Matches the start of a line that may yet turn into one of the above. */
const UNDECIDED = /^(?:[\s#*+•>`~\d.)[\]-]|(?<=\[)[xX])*$|^\s*\[[^\]]*\]?:?$|^\s*```/;

const SENTENCE_END = /[.!?…]+["'”’)\]*_]*(?=\s)|[。！？]+/g;
/** The first clause must be long enough to sound natural, and to last until the rest is ready. */
const FIRST_CLAUSE = /^\s*(?:[^\s.!?]+\s+){3,}?[^\s.!?]*[^\s.!?\d][,;:](?=\s)/;
/** These never end a sentence, because a name or an example always follows. */
const TITLE =
  /\b(?:Mrs?|Ms|Mx|Dr|Prof|St|Mt|Ft|Sgt|Capt|Lt|Col|Gen|Gov|Sen|Rep|Pres|Rev|[Vv]s|v|[Ee]\.g|[Ii]\.e|cf|[Aa]pprox|Vol)\.$/;
/** A lone capital is an initial. "I" is left out, since it often ends a sentence. */
const INITIAL = /(?<![\w.'’°])[A-HJ-Z]\.$/;
/** These end a sentence only when a capital letter follows. */
const ABBREVIATION =
  /(?:\b(?:\p{L}{1,2}\.){2,}|\b(?:etc|inc|ltd|co|corp|bros|dept|govt|jr|sr|nos?|fig|vol|ch|pp?|ca?|est|ext|tel|incl|avg|ave|rd|blvd|ln|hwy|apt|ste|mins?|secs?|hrs?|yrs?|oz|fl|lbs?|sq|cu|ft|tb?sp|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec|mon|tues?|thu(?:rs?)?|fri|rs)\.|\d ?in\.|\.{3}|…)$/iu;
const TIME_OF_DAY = /\d ?[ap]\.m\.$/i;
/** A day or a time zone still belongs to the time, so the next word must be whole before it can be judged. */
const NEW_SENTENCE_AFTER_TIME =
  /^["'“‘*_]*(?![A-Z]{2,4}\b|[A-Z][a-z]+day\b|Eastern|Central|Pacific)\p{Lu}\p{L}*\P{L}/u;
/** In lower case these are ordinary words, which may well end a sentence. */
const WEEKDAY = /\b(?:Wed|Sat|Sun)\.$/;
/** A cut beside a number could part it from its unit, its month or the rest of a phone number. */
const GAPS = [/(?<!\d)[,;:] /g, /(?<!\d\S?) (?=\D\D)/g, / /g];
/** Matches text that ends inside a link or a piece of code. */
const OPEN_SPAN = /\[[^\]]*$|\]\([^)]*$|^[^`]*(?:`[^`]*`[^`]*)*`[^`]*$/;

/** Turns Markdown, in whatever pieces it streams in, into sentences to speak. */
export class Sentences {
  #pending = '';
  #line: 'undecided' | 'prose' | 'silent' = 'undecided';
  #fence: string | undefined;
  #lastNumber = 0;
  #eager: boolean;

  /** With `eager`, the very first clause is given by itself, so that speech can start sooner. */
  constructor(eager = false) {
    this.#eager = eager;
  }

  push(chunk: string): string[] {
    const found: string[] = [];
    for (const [index, piece] of chunk.split('\n').entries()) {
      if (index > 0) found.push(...this.#endLine());
      this.#pending += piece;
      if (this.#line === 'undecided' && !UNDECIDED.test(this.#pending)) this.#classify();
      if (this.#line === 'prose') found.push(...this.#takeSentences());
    }
    return toSpeech(found);
  }

  /** Call this when the stream pauses. It gives a sentence that lacks only the space after it. */
  settle(): string[] {
    const looksWhole = /[\p{L}"'”’)*][.!?]["'”’)*]*$/u.test(this.#pending);
    return looksWhole && endsSentence(this.#pending, '') ? this.push(' ') : [];
  }

  /** Gives whatever is left at the end of the text. More text may then start afresh. */
  flush(): string[] {
    const found = this.#endLine();
    this.#fence = undefined;
    return toSpeech(found);
  }

  #classify(): void {
    const fence = FENCE.exec(this.#pending)?.[1];
    const silent = this.#fence ?? fence ?? TABLE_OR_REFERENCE.test(this.#pending);
    this.#line = silent ? 'silent' : 'prose';
    if (!this.#fence) this.#fence = fence;
    else if (fence?.startsWith(this.#fence)) this.#fence = undefined;
    // A number that doesn't count on from the last is an answer, as in "42. That is it."
    const number = Number(NUMBERED.exec(this.#pending)?.[1]);
    if (number === 1 || number === this.#lastNumber + 1) {
      this.#lastNumber = number;
      this.#pending = this.#pending.replace(NUMBERED, '');
    }
    this.#pending = this.#pending.replace(LINE_MARKERS, '');
  }

  #endLine(): string[] {
    if (this.#line === 'undecided') this.#classify();
    const found = this.#line === 'prose' ? [...this.#takeSentences(), this.#pending] : [];
    this.#pending = '';
    this.#line = 'undecided';
    return found;
  }

  #takeSentences(): string[] {
    const found: string[] = [];
    for (
      let end;
      (end = firstCut(this.#pending, this.#eager));
      this.#pending = this.#pending.slice(end)
    ) {
      found.push(this.#pending.slice(0, end));
      this.#eager = false;
    }
    return found;
  }
}

export function sentencesOf(markdown: string): string[] {
  const sentences = new Sentences();
  return [...sentences.push(markdown), ...sentences.flush()];
}

function toSpeech(markdown: string[]): string[] {
  return markdown.map(speakable).filter(Boolean);
}

function firstCut(text: string, eager: boolean): number | undefined {
  const clause = eager ? FIRST_CLAUSE.exec(text)?.[0] : undefined;
  if (clause && !OPEN_SPAN.test(clause)) return clause.length;
  for (const { index, 0: mark } of text.slice(0, LONGEST).matchAll(SENTENCE_END)) {
    const end = index + mark.length;
    if (endsSentence(text.slice(0, end), text.slice(end).trimStart())) return end;
  }
  if (text.length <= LONGEST) return undefined;
  const head = text.slice(0, LONGEST);
  const cuts = GAPS.flatMap((gap) => [...head.matchAll(gap)].reverse());
  const cut = cuts.find(({ index }) => index > 0 && !OPEN_SPAN.test(head.slice(0, index)));
  if (cut) return cut.index + 1;
  // A long address has no spaces, and must stay whole to be recognised.
  return text.length > LONGEST * 8 ? LONGEST * 8 : undefined;
}

function endsSentence(head: string, rest: string): boolean {
  if (TITLE.test(head) || INITIAL.test(head) || OPEN_SPAN.test(head)) return false;
  if (TIME_OF_DAY.test(head)) return NEW_SENTENCE_AFTER_TIME.test(rest);
  return ABBREVIATION.test(head) || WEEKDAY.test(head) ? /^["'“‘*_]*\p{Lu}/u.test(rest) : true;
}
