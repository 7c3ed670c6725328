// This file sets words and commands down as text, with the right spaces and capitals.
import { cased } from './capitals.ts';
import type { Piece } from './commands.ts';
import type { Language } from './language.ts';
import { isBareLine, markBeforeBreak } from './line-ends.ts';
import { bridgeOver } from './pauses.ts';
import { lastSentence, lastWord } from './sentences.ts';
import { SENTENCE_END, type Word } from './words.ts';

/** A page is the text so far. Only `recent` can still change, which keeps a long dictation quick. */
export interface Page {
  /** This is the end of the text in front of `recent`, which may be the field's own. */
  context: string;
  settled: string;
  recent: string;
  /** These marks at the end of `recent` are the recogniser's guess, and give way to what the user says next. */
  guessed: string;
  /** The next word follows with no space. */
  clings: boolean;
  /** A question has gone on after a pause, and is still owed its question mark. */
  asks: boolean;
}

const RECENT_LENGTH = 500;
const NO_BREAK_SPACE = '\u00a0';
const GUESSED_MARKS = /[.,;:!?…]+$/;
/** These scripts put no spaces between words. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\uff00-\uff65]/u;
const NONE: ReadonlySet<string> = new Set();

export function pageAfter(before: string): Page {
  const context = before.slice(-RECENT_LENGTH);
  const clings = /(?:[([{„«¿¡/@#_]|(?:^|[\s([{])["“‘']|\p{L}-|(?:^|\s)(?:\p{L}|qu)['’])$/iu.test(
    context,
  );
  return { context, settled: '', recent: '', guessed: '', clings, asks: false };
}

export function write(page: Page, pieces: readonly Piece[], language: Language | undefined): Page {
  const writer = new Writer(page, language);
  for (const index of pieces.keys()) writer.write(pieces, index);
  return writer.page;
}

class Writer {
  readonly #language: Language | undefined;
  #context: string;
  #settled: string;
  #text: string;
  #guessed: string;
  #clings: boolean;
  #asks: boolean;

  constructor(page: Page, language: Language | undefined) {
    this.#language = language;
    this.#context = page.context;
    this.#settled = page.settled;
    this.#text = page.recent;
    this.#guessed = page.guessed;
    this.#clings = page.clings;
    this.#asks = page.asks;
  }

  get page(): Page {
    return {
      context: this.#context,
      settled: this.#settled,
      recent: this.#text,
      guessed: this.#guessed,
      clings: this.#clings,
      asks: this.#asks,
    };
  }

  write(pieces: readonly Piece[], index: number): void {
    const piece = pieces[index];
    if (piece?.type === 'word') this.#word(piece, pieces, index);
    else if (piece) this.#command(piece, pieces[index + 1]);
    this.#settle();
  }

  #word(word: Word, pieces: readonly Piece[], index: number): void {
    const previous = pieces[index - 1];
    const isAtJoin = previous?.type !== 'word';
    if (word.text === '') {
      // The recogniser wrote the mark itself, with no word before it.
      if (this.#all.trim() !== '' && word.closing !== '.') this.#mark(word.closing);
      return;
    }
    if (isAtJoin) this.#bridgePause(wordsFrom(pieces, index));
    const next = pieces[index + 1];
    const isUnsure = word.isFirst || previous?.type === 'mark' || previous?.type === 'break';
    const text =
      this.#language && (isAtJoin || word.isFirst)
        ? cased(
            { ...word, isFirst: isUnsure },
            this.#all,
            next?.type === 'word' ? next.text : '',
            this.#language,
          )
        : word.text;
    let opening = word.opening.replace(/[¿¡]/g, (sign) => (this.#isOpen(sign) ? '' : sign));
    if (previous?.type === 'open' && isSameKind(opening, previous.text)) opening = opening.slice(1);
    this.#append(
      this.#spaceBefore(opening + text) +
        opening.replace('«', this.#spaced('»') ? `«${NO_BREAK_SPACE}` : '«') +
        text,
    );
    this.#guess(
      next?.type === 'close' && isSameKind(word.closing.replace(/[.,]/g, ''), next.text)
        ? ''
        : word.closing,
      word.text,
    );
    if (this.#guessed === '.' && this.#language && isBareLine(this.#unguessed, this.#language))
      this.#dropGuess();
  }

  #command(piece: Exclude<Piece, { type: 'word' }>, next: Piece | undefined): void {
    const [opener = '"', closer = '"'] = this.#language?.quotes ?? [];
    switch (piece.type) {
      case 'mark':
        this.#mark(piece.text);
        this.#append(piece.closing.replace(/[.,;:!?…]/g, ''));
        break;
      case 'quote':
        if (this.#isQuoteOpen(opener, closer)) this.#close(closer, piece.closing, next);
        else this.#open(opener);
        break;
      case 'open':
        // Empty brackets belong to the name before them, as in "print()".
        this.#clings ||= next?.type === 'close' && '(['.includes(piece.text);
        this.#open(piece.text);
        break;
      case 'close':
        this.#close(piece.text, piece.closing, next);
        break;
      case 'join':
      case 'symbol':
        this.#dropGuess();
        this.#append((piece.type === 'symbol' ? this.#spaceBefore(piece.text) : '') + piece.text);
        this.#clings = piece.type === 'join';
        break;
      case 'break':
        this.#break(piece.text);
        break;
      default:
    }
  }

  /** Takes back the recogniser's full stop if the sentence goes on. */
  #bridgePause(next: readonly Word[]): void {
    const grammar = this.#language?.grammar;
    const ending = this.#guessed.trim();
    if (!grammar || !SENTENCE_END.test(ending)) return;
    const sentence = lastSentence(this.#unguessed, this.#abbreviations);
    const isAfterAside = /[)\]]$/.test(sentence) && grammar.verbs.has(next[0]?.lower ?? '');
    const bridge = isAfterAside ? '' : bridgeOver(sentence, ending, next, grammar);
    if (bridge === undefined) return;
    this.#dropGuess();
    this.#append(bridge);
    this.#asks = ending === '?';
  }

  #mark(mark: string): void {
    this.#dropGuess();
    const opening = this.#language?.openingMarks?.[mark];
    if (opening && !this.#isOpen(opening)) this.#openSentenceWith(opening);
    const isThere = /[.,;:]/.test(mark) && this.#all.trimEnd().endsWith(mark);
    if (!isThere) this.#append(this.#spaced(mark) + mark);
  }

  /** Puts "¿" at the start of the sentence, or of the question after a greeting. A start that Jarvis didn't type is left alone. */
  #openSentenceWith(sign: string): void {
    const sentence = lastSentence(this.#all, this.#abbreviations);
    const question =
      /(?<=[,:] )(?:(?:por |de |a |con |en )?(?:qué|cómo|cuándo|dónde|quién|cuál|cuánt)\p{L}*(?: .*)?|verdad|no|vale)$/iu.exec(
        sentence,
      )?.[0];
    const { length } = question ?? sentence.replace(/^(?:hola|oye|bueno|buen[oa]s)[^,]*, /i, '');
    if (length > 0 && length <= this.#text.length)
      this.#text = this.#text.slice(0, -length) + sign + this.#text.slice(-length);
  }

  #open(sign: string): void {
    const last = lastWord(this.#unguessed).toLowerCase();
    const grammar = this.#language?.grammar;
    const isReported = grammar?.reporting.has(last) ?? false;
    const goesOn =
      isReported ||
      /[([{#$]/.test(sign) ||
      [grammar?.neverLast, grammar?.seldomLast].some((list) => list?.has(last));
    const isKept =
      this.#guessed === ','
        ? isReported || /[¿¡]/.test(sign)
        : this.#guessed.trim() !== '.' || !goesOn;
    if (!isKept) this.#dropGuess();
    this.#append(this.#spaceBefore(sign) + sign);
    this.#clings = true;
  }

  #close(sign: string, closing: string, next: Piece | undefined): void {
    if (!/[?!]/.test(this.#guessed)) this.#dropGuess();
    const isEnded = SENTENCE_END.test(this.#all.slice(-1));
    this.#append(this.#spaced(sign) + sign);
    const following = next?.type === 'word' ? next.lower : '';
    const grammar = this.#language?.grammar;
    const needsComma = [grammar?.subjects, grammar?.commaBefore, grammar?.reporting].some((list) =>
      list?.has(following),
    );
    const marks = GUESSED_MARKS.exec(closing)?.[0] ?? '';
    if (!isEnded && (marks !== ',' || needsComma)) this.#guess(marks, '');
  }

  #break(breaks: string): void {
    if (breaks.startsWith('.') && !/[?!]/.test(this.#guessed)) this.#mark('.');
    // The user's own text, and a mark that they said, are left as they are.
    const isOpen =
      this.#guessed === '' ? /[\p{L}\p{N}%€]$/u.test(this.#text) : /^[.,]$/.test(this.#guessed);
    if (this.#language && isOpen) {
      const mark = markBeforeBreak(
        this.#unguessed,
        this.#guessed,
        breaks === '\n\n',
        this.#language,
      );
      this.#dropGuess();
      if (mark) this.#mark(mark);
    }
    this.#append(breaks.replace('.', ''));
  }

  #isOpen(sign: string): boolean {
    return lastSentence(this.#all, this.#abbreviations).includes(sign);
  }

  #isQuoteOpen(opener: string, closer: string): boolean {
    const line = this.#all.slice(this.#all.lastIndexOf('\n') + 1);
    return opener === closer
      ? line.split(opener).length % 2 === 0
      : line.lastIndexOf(opener) > line.lastIndexOf(closer);
  }

  #spaceBefore(text: string): string {
    const last = this.#all.slice(-1);
    if (last === '«' && this.#spaced('»')) return NO_BREAK_SPACE;
    return this.#clings ||
      /^\s?$/.test(last) ||
      (UNSPACED.test(last) && UNSPACED.test(text.charAt(0)))
      ? ''
      : ' ';
  }

  /** Gives the space that the language puts before a mark. */
  #spaced(mark: string): string {
    const isSpaced =
      this.#language?.spacedMarks?.includes(mark.charAt(0)) &&
      !/[\s?!]$/.test(mark === '»' ? '' : this.#all);
    return isSpaced ? NO_BREAK_SPACE : '';
  }

  /** Writes the marks that the recogniser put after a word. */
  #guess(closing: string, word: string): void {
    // In "Dr.," or "etc.", the word's own stop is not written twice.
    const marks = word.endsWith('.') ? closing.replace(/^\.(?!\.)/, '') : closing;
    const guessed = GUESSED_MARKS.exec(marks)?.[0] ?? '';
    for (const sign of marks.slice(0, marks.length - guessed.length))
      this.#append(this.#spaced(sign) + sign);
    const mark = guessed === '.' && this.#asks ? '?' : guessed;
    const spaced = mark && this.#spaced(mark) + mark;
    this.#append(spaced);
    this.#guessed = spaced;
  }

  #dropGuess(): void {
    this.#text = this.#text.slice(0, this.#text.length - this.#guessed.length);
    this.#guessed = '';
  }

  #append(text: string): void {
    if (text === '') return;
    this.#text += text;
    this.#guessed = '';
    this.#clings = false;
    if (/[.!?\n]$/.test(text)) this.#asks = false;
  }

  #settle(): void {
    if (this.#text.length < 2 * RECENT_LENGTH + this.#guessed.length) return;
    const cut = this.#text.length - RECENT_LENGTH - this.#guessed.length;
    this.#settled += this.#text.slice(0, cut);
    this.#context = this.#text.slice(cut - RECENT_LENGTH, cut);
    this.#text = this.#text.slice(cut);
  }

  get #all(): string {
    return this.#context + this.#text;
  }

  get #unguessed(): string {
    return this.#all.slice(0, this.#all.length - this.#guessed.length);
  }

  get #abbreviations(): ReadonlySet<string> {
    return this.#language?.abbreviations ?? NONE;
  }
}

/** Gives the words from `start` up to the next command. A spoken mark counts as the last word's own. */
function wordsFrom(pieces: readonly Piece[], start: number): Word[] {
  const words: Word[] = [];
  for (const piece of pieces.slice(start, start + 40)) {
    const last = words.at(-1);
    if (piece.type === 'word') words.push(piece);
    else if (piece.type === 'mark' && last)
      words[words.length - 1] = { ...last, closing: piece.text };
    else break;
  }
  return words;
}

/** Tells whether the recogniser wrote the sign that the user also said. */
function isSameKind(written: string, sign: string): boolean {
  const quote = /^["“”„«»]/;
  return written.startsWith(sign) || (quote.test(written) && quote.test(sign));
}
