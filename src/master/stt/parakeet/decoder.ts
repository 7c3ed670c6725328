import { indexOfLargest } from '../scores.ts';
import type { Scores, Transducer } from './transducer.ts';
import { MOST_ALLOWANCE, type Vocabulary } from './vocabulary.ts';

/** A model that writes more than this without moving on is repeating itself. */
const MAX_TOKENS_PER_FRAME = 10;
/** Only this many of the likeliest tokens are tried as the next of a favoured phrase. */
const RIVALS = 3;
const MAX_TRIES_PER_WORD = 24;
const SURE = 0.9;
/** The model can't be told the language, and now and then spells a short phrase in another script. A switch needs these log odds. */
const SWITCH_SCRIPT = 5;
/** A token that scores this far below the chosen one adds nothing to the sum of chances. */
const NEGLIGIBLE_GAP = 12;

/** A place is a point in the decoding, from which it can go on. */
export interface Place<State> {
  state: State;
  frame: number;
  /** This many tokens have been written at this frame. */
  written: number;
  /** The text so far ends in another script than the user's. */
  isForeign: boolean;
}

export interface Piece<State> {
  /** It starts with a space if it starts a word. */
  text: string;
  chance: number;
  /** It was written at this frame. */
  frame: number;
  after: Place<State>;
}

/** The model has something to write here. */
interface Choice<State> extends Scores {
  place: Place<State>;
  best: number;
}

export interface DecoderParts<State, Frame> {
  transducer: Transducer<State, Frame>;
  /** Gives each token's text. The blank comes after the last. */
  pieces: readonly string[];
  frames: readonly Frame[];
  vocabulary: Vocabulary;
  /** Matches a letter that the user's language doesn't use. */
  foreignLetter: RegExp;
}

/** Takes the likeliest token at each step, except where one of the user's own words fits almost as well. */
export class Decoder<State, Frame> {
  readonly #parts: DecoderParts<State, Frame>;

  constructor(parts: DecoderParts<State, Frame>) {
    this.#parts = parts;
  }

  async decode(from?: Place<State>): Promise<Piece<State>[]> {
    const { transducer, pieces } = this.#parts;
    const start = from ?? {
      state: await transducer.predict(pieces.length),
      frame: 0,
      written: 0,
      isForeign: false,
    };
    const decoded: Piece<State>[] = [];
    for (let choice = await this.#nextChoice(start); choice;) {
      const { word, next } = await this.#word(choice);
      // A word that the model is sure of stays, or "the file" would become the application "Files".
      const isDoubtful = word.some(({ text, chance }) => chance < SURE && /\p{L}/u.test(text));
      const favoured: Piece<State> | undefined = isDoubtful
        ? await this.#favoured(choice, '', 0, { tries: MAX_TRIES_PER_WORD })
        : undefined;
      decoded.push(...(favoured ? [favoured] : word));
      choice = favoured ? await this.#nextChoice(favoured.after) : next;
    }
    return decoded;
  }

  /** Passes over the frames in which the model writes nothing. */
  async #nextChoice(from: Place<State>): Promise<Choice<State> | undefined> {
    const { transducer, pieces, frames } = this.#parts;
    for (let place = from, frame; (frame = frames[place.frame]) !== undefined;) {
      const scores = await transducer.score(frame, place.state);
      const best = indexOfLargest(scores.tokens);
      if (best < pieces.length) return this.#inOwnScript({ ...scores, place, best });
      const step = Math.max(1, indexOfLargest(scores.durations));
      place = { ...place, frame: place.frame + step, written: 0 };
    }
    return undefined;
  }

  #inOwnScript(choice: Choice<State>): Choice<State> {
    const { pieces, foreignLetter } = this.#parts;
    const isForeign = (token: number): boolean => foreignLetter.test(pieces[token] ?? '');
    if (choice.place.isForeign || !isForeign(choice.best)) return choice;
    const tokens = choice.tokens.map(
      (score, token) => score - (isForeign(token) ? SWITCH_SCRIPT : 0),
    );
    return { ...choice, tokens, best: indexOfLargest(tokens, 0, pieces.length) };
  }

  async #write({ place, tokens, durations }: Choice<State>, token: number): Promise<Piece<State>> {
    const { transducer, pieces, foreignLetter } = this.#parts;
    const text = pieces[token] ?? '';
    const step = indexOfLargest(durations) || Number(place.written >= MAX_TOKENS_PER_FRAME);
    return {
      text,
      chance: chanceOf(token, tokens, pieces),
      frame: place.frame,
      after: {
        state: await transducer.predict(token, place.state),
        frame: place.frame + step,
        written: step === 0 ? place.written + 1 : 0,
        isForeign: /\p{L}/u.test(text) ? foreignLetter.test(text) : place.isForeign,
      },
    };
  }

  /** Takes the likeliest tokens up to the start of the next word. */
  async #word(first: Choice<State>): Promise<{ word: Piece<State>[]; next?: Choice<State> }> {
    const word: Piece<State>[] = [];
    let next: Choice<State> | undefined = first;
    do {
      const piece: Piece<State> = await this.#write(next, next.best);
      word.push(piece);
      next = await this.#nextChoice(piece.after);
    } while (next && !this.#parts.pieces[next.best]?.startsWith(' '));
    return { word, next };
  }

  /**
   * Tries to spell a whole phrase of the vocabulary from here. `shortfall` sums how far each token so far was from the
   * likeliest. A mere bonus for each token would leave half a name behind whenever the rest doesn't fit.
   */
  async #favoured(
    choice: Choice<State>,
    spelled: string,
    shortfall: number,
    budget: { tries: number },
  ): Promise<Piece<State> | undefined> {
    const { vocabulary, pieces } = this.#parts;
    for (const { token, gap } of this.#rivals(choice, spelled, MOST_ALLOWANCE - shortfall)) {
      if (budget.tries-- <= 0) break;
      const { text, after } = await this.#write(choice, token);
      const [whole, total] = [spelled + text, shortfall + gap];
      const next = await this.#nextChoice(after);
      const longer = next && (await this.#favoured(next, whole, total, budget));
      if (longer) return longer;
      const wordGoesOn = next !== undefined && /^[\p{L}\p{N}]/u.test(pieces[next.best] ?? '');
      const spelling = wordGoesOn ? undefined : vocabulary.accept(whole, total);
      // Where the model agrees, its own capitals stay: "the weather" is no application's name.
      if (spelling)
        return {
          text: total === 0 ? whole : spelling,
          chance: 1,
          frame: choice.place.frame,
          after,
        };
    }
    return undefined;
  }

  #rivals(
    { tokens, best }: Choice<State>,
    spelled: string,
    maxGap: number,
  ): { token: number; gap: number }[] {
    const { vocabulary, pieces } = this.#parts;
    const top = tokens[best] ?? 0;
    const rivals = [];
    for (let token = 0; token < pieces.length; token++) {
      const gap = top - (tokens[token] ?? 0);
      const piece = gap <= maxGap && pieces[token];
      if (piece && vocabulary.hasOneStartingWith(spelled + piece)) rivals.push({ token, gap });
    }
    return rivals.sort((a, b) => a.gap - b.gap).slice(0, RIVALS);
  }
}

/** Gives a token's chance among those that write something. One that differs only in its capitals is no rival. */
function chanceOf(token: number, scores: Float32Array, pieces: readonly string[]): number {
  const [own = 0, spelling] = [scores[token], pieces[token]?.toLowerCase()];
  let [same, all] = [0, 0];
  for (let other = 0; other < pieces.length; other++) {
    const gap = own - (scores[other] ?? 0);
    if (gap > NEGLIGIBLE_GAP) continue;
    all += Math.exp(-gap);
    if (pieces[other]?.toLowerCase() === spelling) same += Math.exp(-gap);
  }
  return same / all;
}
