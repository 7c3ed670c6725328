import { FRAME, HEARING_RATE } from '../../../protocol/constants.ts';
import type { Transcript } from '../../../protocol/worker.ts';
import { quietestFrame, type Span } from '../speech-spans.ts';

type Read = (sound: Float32Array) => Promise<Transcript>;
type Words = NonNullable<Transcript['words']>;

const samples = (seconds: number): number => Math.round(seconds * HEARING_RATE);

/** A shorter stretch without words is an ordinary pause. */
const SHORTEST_GAP = samples(2);
/** A shorter sound that gives no words has none. */
const SHORTEST_HALVED = samples(4);
/** A word's time is only known this well. */
const LEEWAY = samples(0.3);
/** The model makes a word or two of mere noise. */
const FEWEST_WORDS = 3;
const RETRIES = 3;

/**
 * Parakeet may pass over whole sentences, above all in a sound that starts or stops inside a word. Each stretch
 * without words is therefore cut out at quiet moments, and read again.
 */
export async function readWithoutSkipping(
  sound: Float32Array,
  read: Read,
  retries = RETRIES,
): Promise<Transcript> {
  const transcript = await read(sound);
  const { words = [] } = transcript;
  const found: Words = [];
  for (const gap of retries > 0 ? gapsIn(words, sound) : []) {
    const again = await readWithoutSkipping(sound.subarray(gap.start, gap.end), read, retries - 1);
    const { words: more = [], isUnclear } = again;
    const offset = gap.start / HEARING_RATE;
    if (more.length >= FEWEST_WORDS && !isUnclear)
      found.push(
        ...more.map(({ text, start, end }) => ({ text, start: offset + start, end: offset + end })),
      );
  }
  if (found.length === 0) return transcript;
  const all = [...words, ...found].sort((a, b) => a.start - b.start);
  return {
    ...transcript,
    isUnclear: false,
    words: all,
    text: all.map(({ text }) => text.trim()).join(' '),
  };
}

function gapsIn(words: Words, sound: Float32Array): Span[] {
  const { length } = sound;
  const quietBetween = (from: number, to: number): number =>
    FRAME * quietestFrame(sound, Math.floor(from / FRAME), Math.floor(to / FRAME));
  if (words.length === 0) {
    if (length < SHORTEST_HALVED) return [];
    const middle = quietBetween(length / 4, (3 * length) / 4);
    return [
      { start: 0, end: middle },
      { start: middle, end: length },
    ];
  }
  return [...words.map(({ start }) => samples(start)), length]
    .map((end, at) => ({ start: samples(words[at - 1]?.end ?? 0), end }))
    .filter(({ start, end }) => end - start >= SHORTEST_GAP)
    .map(({ start, end }) => ({
      start: start && quietBetween(start, start + LEEWAY),
      end: end < length ? quietBetween(end - LEEWAY, end) : end,
    }));
}
