import { levelOf } from '../../lib/audio/samples.ts';
import { FRAME, HEARING_RATE } from '../../protocol/constants.ts';

const frames = (ms: number): number => Math.round(((ms / 1000) * HEARING_RATE) / FRAME);

/** Speech starts above the first chance and lasts until it falls below the second. */
export const VOICE_ON = 0.5;
export const VOICE_OFF = 0.3;
/** Anything shorter is a click or a knock. */
export const MIN_VOICED_FRAMES = frames(96);

/** A clatter can pass for speech for a moment, but the detector is never this sure of it. */
const CLEAR_VOICE = 0.9;
const LONGEST_CLATTER = frames(500);

/** Tells whether a short sound is too doubtful to read. A recogniser would make "yeah" or "sure" of it. */
export function isClatter(chances: readonly number[]): boolean {
  const voiced = chances.filter((chance) => chance >= VOICE_OFF);
  return voiced.length <= LONGEST_CLATTER && voiced.every((chance) => chance < CLEAR_VOICE);
}

/** Soft first and last sounds fall outside what the detector calls speech. */
const LEAD = frames(1000);
const TAIL = frames(600);
const LONG_PAUSE = frames(2500);
const LONGEST = frames(26_000);

export interface Span {
  start: number;
  end: number;
}

/** Finds the stretches with speech, given each frame's chance of it. Each fits the recogniser's window, and is counted in samples. */
export function speechSpans(chances: readonly number[]): Span[] {
  const merged: Span[] = [];
  for (const run of voicedRuns(chances).flatMap((span) => cutToFit(span, chances))) {
    const last = merged.at(-1);
    if (last && run.start - last.end < LONG_PAUSE && run.end - last.start <= LONGEST) {
      last.end = run.end;
    } else merged.push(run);
  }
  let floor = 0;
  const spoken = merged.filter(({ start, end }) => !isClatter(chances.slice(start, end)));
  return spoken.map(({ start, end }, index) => {
    const from = Math.max(floor, start - LEAD);
    floor = Math.min(end + TAIL, spoken[index + 1]?.start ?? Infinity);
    return { start: from * FRAME, end: floor * FRAME };
  });
}

function voicedRuns(chances: readonly number[]): Span[] {
  const runs: Span[] = [];
  let start: number | undefined;
  [...chances, 0].forEach((chance, at) => {
    if (chance >= VOICE_ON) start ??= at;
    if (start === undefined || chance >= VOICE_OFF) return;
    if (at - start >= MIN_VOICED_FRAMES) runs.push({ start, end: at });
    start = undefined;
  });
  return runs;
}

/** Cuts speech that never pauses where it is least like speech. */
function cutToFit({ start, end }: Span, chances: readonly number[]): Span[] {
  if (end - start <= LONGEST) return [{ start, end }];
  const from = start + Math.floor(LONGEST / 2);
  const candidates = chances.slice(from, start + LONGEST);
  const cut = from + candidates.indexOf(Math.min(...candidates));
  return [{ start, end: cut }, ...cutToFit({ start: cut, end }, chances)];
}

/** A shorter dip in the level may be inside a word, as before a "p". */
export const QUIET_FRAMES = 5;

/** Gives the frame between `from` and `to` at which speech is best cut: the quietest one of the quietest moment. */
export function quietestFrame(samples: Float32Array, from: number, to: number): number {
  const quietestRun = (first: number, end: number, length: number): number => {
    const levels = Array.from({ length: end - first - length + 1 }, (_, index) =>
      levelOf(samples.subarray((first + index) * FRAME, (first + index + length) * FRAME)),
    );
    return first + levels.indexOf(Math.min(...levels));
  };
  const length = Math.min(QUIET_FRAMES, to - from);
  const moment = quietestRun(from, to, length);
  return quietestRun(moment, moment + length, 1);
}
