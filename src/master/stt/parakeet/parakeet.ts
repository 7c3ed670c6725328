import { crc32 } from 'node:zlib';
import { HEARING_RATE } from '../../../protocol/constants.ts';
import type { Decoding, Transcript } from '../../../protocol/worker.ts';
import { Decoder, type Piece } from './decoder.ts';
import { Encoder } from './encoder.ts';
import { readPieces, readShape, SAMPLES_PER_FRAME } from './files.ts';
import { readWithoutSkipping } from './skipped-speech.ts';
import { loadTransducer, type Prediction, type Transducer } from './transducer.ts';
import { Vocabulary } from './vocabulary.ts';

/**
 * The model was trained on whole recordings. Made to go on from frames that it read with less to follow, it invents
 * words and loses sentences, so only partial words are read that way. Frames are settled when this many are open, and
 * the last few of them always stay open.
 */
const OPEN_FRAMES = { most: 52, least: 24 };
/** Speech in a known language averages over 0.8, even in noise. A few pieces are too few to tell by. */
const UNCLEAR = { chance: 0.66, pieces: 12 };

const FOREIGN_LETTERS: Record<string, RegExp> = {
  Cyrl: /[\p{Script=Latn}\p{Script=Grek}]/u,
  Grek: /[\p{Script=Latn}\p{Script=Cyrl}]/u,
};

/** Holds what is settled of a sound. The sound itself isn't kept, and is known again by its checksum. */
interface Settled {
  checksum: number;
  frames: Float32Array[];
  pieces: Piece<Prediction>[];
}

const NOTHING: Settled = { checksum: 0, frames: [], pieces: [] };

/** Runs Parakeet TDT. For the partial words of a sound that it has just read, it reads only the last few seconds again. */
export class Parakeet {
  readonly #encoder: Encoder;
  readonly #transducer: Transducer;
  readonly #pieces: string[];
  #settled = NOTHING;
  /** Holds the transcripts of the utterance's finished stretches, by their checksums. */
  #finished = new Map<number, Transcript>();

  private constructor(encoder: Encoder, transducer: Transducer, pieces: string[]) {
    this.#encoder = encoder;
    this.#transducer = transducer;
    this.#pieces = pieces;
  }

  static async load(folder: string): Promise<Parakeet> {
    const shape = readShape(folder);
    const encoder = await Encoder.load(folder, shape);
    const pieces = readPieces(folder).slice(0, shape.blank);
    return new Parakeet(encoder, await loadTransducer(folder, shape), pieces);
  }

  /** An utterance with long pauses comes as several stretches, and the earlier ones come again with each pass. */
  async transcribeAll(
    spans: Float32Array[],
    decoding: Decoding,
    signal: AbortSignal,
  ): Promise<Transcript[]> {
    if (spans.length < 2) this.#finished.clear();
    const transcripts: Transcript[] = [];
    for (const span of spans) {
      const checksum = crc32(span);
      const isFinished = span !== spans.at(-1);
      const isPartial = decoding.isPartial && !isFinished;
      const read = async (sound: Float32Array): Promise<Transcript> =>
        transcriptOf(await this.#read(sound, { ...decoding, isPartial }, signal));
      const transcript =
        this.#finished.get(checksum) ??
        (await (isPartial ? read(span) : readWithoutSkipping(span, read)));
      if (isFinished) this.#finished.set(checksum, transcript);
      transcripts.push(transcript);
    }
    return transcripts;
  }

  async #read(
    speech: Float32Array,
    { language, vocabulary = [], isPartial }: Decoding,
    signal: AbortSignal,
  ): Promise<Piece<Prediction>[]> {
    const checksumOf = (frames: number): number =>
      crc32(speech.subarray(0, frames * SAMPLES_PER_FRAME));
    if (checksumOf(this.#settled.frames.length) !== this.#settled.checksum) this.#settled = NOTHING;
    const earlier = isPartial ? this.#settled : NOTHING;
    const settled = earlier.frames.length;
    const frames = [...earlier.frames, ...(await this.#encoder.encode(speech, settled, signal))];
    const decoder = new Decoder({
      transducer: this.#transducer,
      pieces: this.#pieces,
      frames,
      vocabulary: new Vocabulary(vocabulary),
      foreignLetter: foreignLetterFor(language),
    });
    const pieces = [...earlier.pieces, ...(await decoder.decode(earlier.pieces.at(-1)?.after))];
    const seam = seamIn(pieces, settled, frames.length);
    if (seam)
      this.#settled = {
        checksum: checksumOf(seam.frame),
        frames: frames.slice(0, seam.frame),
        pieces: pieces.slice(0, seam.piece),
      };
    return pieces;
  }
}

/** Finds the widest gap between words at which frames may be settled. A word at the seam could be written twice. */
function seamIn(
  pieces: Piece<Prediction>[],
  settled: number,
  frames: number,
): { piece: number; frame: number } | undefined {
  if (frames - settled < OPEN_FRAMES.most) return undefined;
  const last = frames - OPEN_FRAMES.least;
  const first = Math.max(settled, last - OPEN_FRAMES.least);
  return pieces
    .flatMap(({ text, frame: next }, piece) => {
      const before = pieces[piece - 1]?.frame;
      if (before === undefined || !text.startsWith(' ')) return [];
      return { piece, frame: Math.ceil((before + next) / 2), gap: next - before };
    })
    .filter(({ frame }) => frame > first && frame <= last)
    .sort((a, b) => b.gap - a.gap)[0];
}

function foreignLetterFor(language: string): RegExp {
  const { script = 'Latn' } = new Intl.Locale(language).maximize();
  return FOREIGN_LETTERS[script] ?? /[\p{Script=Cyrl}\p{Script=Grek}]/u;
}

function transcriptOf(pieces: Piece<Prediction>[]): Transcript {
  const chances = pieces.filter(({ text }) => /\p{L}/u.test(text)).map(({ chance }) => chance);
  const mean = chances.reduce((sum, chance) => sum + chance, 0) / chances.length;
  return {
    text: pieces
      .map(({ text }) => text)
      .join('')
      .trim(),
    confidence: Math.min(1, ...chances),
    isUnclear: chances.length >= UNCLEAR.pieces && mean < UNCLEAR.chance,
    words: wordsIn(pieces),
  };
}

function wordsIn(pieces: Piece<Prediction>[]): Transcript['words'] {
  const secondsAt = (frame: number): number => (frame * SAMPLES_PER_FRAME) / HEARING_RATE;
  const words: NonNullable<Transcript['words']> = [];
  for (const { text, frame, after } of pieces) {
    const word = words.at(-1);
    const end = secondsAt(Math.max(frame + 1, after.frame));
    if (!word || text.startsWith(' ')) words.push({ text, start: secondsAt(frame), end });
    else {
      word.text += text;
      // A full stop may be written long after its word.
      if (/[\p{L}\p{N}]/u.test(text)) word.end = end;
    }
  }
  return words;
}
