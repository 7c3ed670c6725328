import { speakable } from './speakable.ts';

/** A sentence that runs on past this is cut at a comma or a space, so that speech can keep up. */
const LONGEST = 300;

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const NUMBERED = /^\s*(\d{1,3})[.)]\s+/;
const TABLE_OR_REFERENCE = /^\s*(\||\[[^\]]+\]:\s)/;
const LINE_MARKERS = /^\s*(?:(?:#{1,6}|[-*+•]|\[[ xX]\])\s+|>\s*)+/;
/** Matches the start of a line that may yet turn into one of the above. */
const UNDECIDED = /^(?:[\s#*+•>`~\d.)[\]-]|(?<=\[)[xX])*$|^\s*\[[^\]]*\]?:?$|^\s*```/;

const SENTENCE_END = /[.!?…]+["'”’)\]*_]*(?=\s)|[。！？]+/g;
/** The first clause must be long enough to sound natural, and to last until the rest is ready. */
const FIRST_CLAUSE = /^\s*(?:[^\s.!?]+\s+){3,}?[^\s.!?]*[^\s.!?\d][,;:](?=\s)/;
/** These never end a sentence, because a name or an example always follows. */
const TITLE = /\b(?:Mr|Mrs|Ms|Mx|Dr|Prof|St|Mt|Sgt|Capt|Gen|Rev|vs|e\.g|i\.e|cf|approx)\.$/i;
const INITIAL = /(?<![\w.'’°])[A-HJ-Z]\.$/;
/** These end a sentence only when a capital letter follows. */
const ABBREVIATION =
  /(?:\b(?:\p{L}{1,2}\.){2,}|\b(?:etc|inc|ltd|co|jr|sr|no|fig|ave|min|jan|feb|aug|sept?|oct|nov|dec)\.|\.{3}|…)$/iu;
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
  const cuts = [/[,;:] /g, / /g].flatMap((gap) => [...head.matchAll(gap)].reverse());
  const cut = cuts.find(({ index }) => index > 0 && !OPEN_SPAN.test(head.slice(0, index)));
  if (cut) return cut.index + 1;
  // A long address has no spaces, and must stay whole to be recognised.
  return text.length > LONGEST * 8 ? LONGEST * 8 : undefined;
}

function endsSentence(head: string, rest: string): boolean {
  if (TITLE.test(head) || INITIAL.test(head) || OPEN_SPAN.test(head)) return false;
  return ABBREVIATION.test(head) ? /^["'“‘*_]*\p{Lu}/u.test(rest) : true;
}
