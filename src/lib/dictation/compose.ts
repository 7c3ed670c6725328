// This file turns recognised utterances into the text to type. It is pure, and needs no model.
import { writeAddresses } from './addresses.ts';
import { commandsOf, findCommands, markLiterals, type Piece } from './commands.ts';
import { isOnePhrase, runTogether } from './cut-phrases.ts';
import { isFiller, withoutFillers } from './fillers.ts';
import type { Language } from './language.ts';
import { ENGLISH } from './languages/english.ts';
import { FRENCH } from './languages/french.ts';
import { GERMAN } from './languages/german.ts';
import { SPANISH } from './languages/spanish.ts';
import { numberWordsOf, writeNumbers } from './numbers.ts';
import { OwnWords } from './own-words.ts';
import { pageAfter, UNSPACED, write, type Page } from './page.ts';
import { SENTENCE_END, splitWords, type Word } from './words.ts';

export interface DictationRules {
  language: string;
  vocabulary: readonly string[];
  replacements: Readonly<Record<string, string>>;
  snippets: Readonly<Record<string, string>>;
}

export interface Composition {
  /** Jarvis should have typed all this text so far. */
  text: string;
  /** The user said "stop dictation". */
  ended: boolean;
}

/** A draft is a composition that can take another utterance. */
export interface Draft extends Composition {
  readonly language: Language | undefined;
  readonly ownWords: OwnWords;
  readonly history: History;
  /** The last utterance said "scratch that" when nothing was left to take back. */
  readonly foundNothing?: boolean;
}

/** This is the page as the last utterance left it, and the pages that "scratch that" goes back to. */
interface History {
  page: Page;
  earlier?: History;
  /** These are the last utterance's words and the page before them, in case the next one completes a phrase of theirs. */
  last?: { words: readonly Word[]; pageBefore: Page };
}

export const LANGUAGES: ReadonlyMap<string, Language> = new Map([
  ['en', ENGLISH],
  ['fr', FRENCH],
  ['de', GERMAN],
  ['es', SPANISH],
]);

/** `before` is the field's text in front of the cursor when this stretch of dictation began, or undefined where it can't be read. */
export function compose(
  utterances: readonly string[],
  rules: DictationRules,
  before?: string,
): Composition {
  const { text, ended } = utterances.reduce(addUtterance, startDraft(rules, before));
  return { text, ended };
}

export function startDraft(rules: DictationRules, before = ''): Draft {
  const language = languageOf(rules.language);
  return {
    text: '',
    ended: false,
    language,
    ownWords: new OwnWords(rules, language),
    history: { page: pageAfter(before) },
  };
}

/** This is one step of `compose`. It takes the same time however long the dictation is, and leaves the given draft as it was. */
export function addUtterance(draft: Draft, utterance: string): Draft {
  if (draft.ended) return draft;
  const { language, ownWords } = draft;
  let { history } = draft;
  let words = splitWords(utterance, language?.abbreviations ?? new Set());
  let { page } = history;
  if (language && history.last && isOnePhrase(history.last.words, words, language)) {
    words = runTogether(history.last.words, words);
    page = history.last.pageBefore;
  }

  const isLeadIn = (piece: Piece): boolean =>
    piece.type === 'word' && (language?.regrets.has(piece.lower) ?? false);
  let pieces: Piece[] = [];
  let ended = false;
  let isWhole = true;
  let foundNothing = false;
  for (const piece of read(words, ownWords, language)) {
    if (piece.type === 'stop') {
      ended = true;
      pieces =
        pieces.every(isLeadIn) && !SENTENCE_END.test(pieces.at(-1)?.closing ?? '')
          ? []
          : closedWith(pieces, piece.closing);
    } else if (piece.type === 'scratch') {
      // It takes back the words before it in its own utterance, or else the utterance before.
      if (pieces.every(isLeadIn)) {
        foundNothing = !history.earlier;
        history = history.earlier ?? history;
      }
      ({ page } = history);
      [pieces, isWhole] = [[], false];
    } else pieces.push(piece);
  }
  if (pieces.some((piece) => piece.type !== 'word' || piece.text !== '' || piece.closing !== '.')) {
    const last = isWhole ? { words, pageBefore: page } : undefined;
    history = { page: write(page, pieces, language), earlier: history, last };
  }
  const text = history.page.settled + history.page.recent;
  return { ...draft, history, ended, foundNothing, text };
}

/** Gives the draft's text as it must stand in front of `after`, the field's text behind the cursor. */
export function inFrontOf(after: string, { text, history: { page } }: Draft): string {
  const sentenceGoesOn = /^[^\S\n]*[\p{Ll}.,;:!?…]/u.test(after);
  const isDoubled = sentenceGoesOn && (page.guessed === '.' || /^\s*[.,;:!?…]/.test(after));
  const ending = isDoubled ? text.slice(0, text.length - page.guessed.length) : text;
  const touches = /\S$/.test(ending) && /^[\p{L}\p{N}([„«¿¡$€£]/u.test(after);
  return touches && !page.clings && !UNSPACED.test(after.charAt(0)) ? `${ending} ` : ending;
}

/** Gives the spoken commands, for the recogniser to favour. */
export function commandPhrases(language: string): string[] {
  return languageOf(language)?.commands.flatMap(({ say }) => say) ?? [];
}

function languageOf(tag: string): Language | undefined {
  return LANGUAGES.get(tag.toLowerCase().replace(/[-_].*/, ''));
}

function read(heard: readonly Word[], ownWords: OwnWords, language: Language | undefined): Piece[] {
  let words = heard;
  if (language) {
    const endOfPhrase = (start: number): number | undefined =>
      commandsOf(language).at(heard, start)?.end ??
      ownWords.endOfPhrase(heard, start) ??
      numberWordsOf(language.numbers).small(heard, start)?.end ??
      (isFiller(heard, start, language) ? start + 1 : undefined);
    words = withoutFillers(markLiterals(heard, language, endOfPhrase), language);
  }
  const snippet = ownWords.snippet(words);
  if (snippet !== undefined)
    return [
      {
        type: 'word',
        text: snippet,
        lower: '',
        opening: '',
        closing: '',
        isFirst: true,
        keepsCase: true,
      },
    ];
  if (!language) return ownWords.apply(words).map((word) => ({ type: 'word', ...word }));
  return findCommands(
    writeNumbers(ownWords.apply(writeAddresses(words, language)), language.numbers),
    language,
  );
}

/** In "See you soon, stop dictation.", the full stop is the sentence's. */
function closedWith(pieces: readonly Piece[], closing: string): Piece[] {
  const last = pieces.at(-1);
  return last && /^,?$/.test(last.closing) ? pieces.with(-1, { ...last, closing }) : [...pieces];
}
