import type { TimedWord } from '../../lib/audio/transcript.ts';
import { FRAME, HEARING_RATE } from '../../protocol/constants.ts';
import type { Transcript } from '../../protocol/worker.ts';
import { VOICE_OFF } from './speech-spans.ts';

/** A script with no spaces is cut every few characters, so that its subtitles can be cut too. */
const WORD =
  /\s*(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{1,6}[\p{M}\p{P}]*|\S+(?:\s[?!:;»]+)*)/gu;
const FRAME_SECONDS = FRAME / HEARING_RATE;

const lettersIn = (text: string): number => Math.max(1, text.replace(/\s/g, '').length);

/**
 * Gives each word its time within a stretch of speech, whose frames have these chances of a voice.
 * Words are matched to the recogniser's own by counting letters, since some have been joined or respelled since.
 */
export function timeWords(
  { text, words: heard }: Pick<Transcript, 'text' | 'words'>,
  chances: readonly number[],
): TimedWord[] {
  const words = ` ${text}`.match(WORD) ?? [];
  const letters = heard?.length
    ? heard.flatMap((word) => Array<typeof word>(lettersIn(word.text)).fill(word))
    : voicedFrames(chances);
  const scale = letters.length / words.reduce((sum, word) => sum + lettersIn(word), 0);
  let count = 0;
  return words.map((word) => {
    const first = Math.floor(count * scale);
    count += lettersIn(word);
    const last = Math.min(letters.length - 1, Math.max(first, Math.ceil(count * scale) - 1));
    return { text: word, start: letters[first]?.start ?? 0, end: letters[last]?.end ?? 0 };
  });
}

/** Where the recogniser gives no times, the letters are spread evenly over the frames with a voice. */
function voicedFrames(chances: readonly number[]): { start: number; end: number }[] {
  return chances.flatMap((chance, at) =>
    chance >= VOICE_OFF ? { start: at * FRAME_SECONDS, end: (at + 1) * FRAME_SECONDS } : [],
  );
}
