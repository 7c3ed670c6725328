// This file writes the words of a recording as plain text, as paragraphs with times, or as subtitles.

export interface TimedWord {
  /** It starts with the space before it, if it has one. */
  text: string;
  /** These are seconds from the start of the recording. */
  start: number;
  end: number;
}

export const TRANSCRIPT_FORMATS = ['text', 'srt', 'vtt'] as const;
export type TranscriptFormat = (typeof TRANSCRIPT_FORMATS)[number];

/** Broadcasters' guides for subtitles agree on about these figures. */
const CUE = {
  lineLength: 42,
  mostSeconds: 7,
  leastSeconds: 1,
  pauseSeconds: 1,
  lingerSeconds: 0.3,
};
/** A shorter sentence shares its cue with the next, or it would be gone before it is read. */
const SHORTEST_SENTENCE = 16;
const PARAGRAPH = { leastSeconds: 30, mostSeconds: 90, pauseSeconds: 3 };
const SENTENCE_END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.?!…。？！]["”»)]*$/;

export function formatTranscript(words: readonly TimedWord[], format: TranscriptFormat): string {
  if (format === 'text') return `${textOf(words)}\n`;
  const cues = cuesOf(words).map(({ start, end, text }, index) =>
    format === 'srt'
      ? `${index + 1}\n${timestamp(start, ',')} --> ${timestamp(end, ',')}\n${text.replaceAll('-->', '->')}\n\n`
      : `${timestamp(start, '.')} --> ${timestamp(end, '.')}\n${escapeMarkup(text)}\n\n`,
  );
  return (format === 'vtt' ? 'WEBVTT\n\n' : '') + cues.join('');
}

export function textOf(words: readonly TimedWord[]): string {
  return words
    .map(({ text }) => text)
    .join('')
    .trim();
}

/** Gives a paragraph for about each half minute, with its time in front. */
export function paragraphsOf(words: readonly TimedWord[]): string {
  const paragraphs: TimedWord[][] = [];
  for (const word of words) {
    const paragraph = paragraphs.at(-1);
    const [first, last] = [paragraph?.[0], paragraph?.at(-1)];
    const most = SENTENCE_END.test(last?.text ?? '')
      ? PARAGRAPH.leastSeconds
      : PARAGRAPH.mostSeconds;
    if (
      first &&
      last &&
      word.start - first.start < most &&
      word.start - last.end < PARAGRAPH.pauseSeconds
    )
      paragraph?.push(word);
    else paragraphs.push([word]);
  }
  return paragraphs
    .map((paragraph) => `[${clockTime(paragraph[0]?.start ?? 0)}] ${textOf(paragraph)}`)
    .join('\n');
}

/** Gives a time such as 4:05 or 1:04:05. */
export function clockTime(seconds: number): string {
  return timestamp(Math.floor(seconds), '.')
    .slice(0, -4)
    .replace(/^(?:00:)?0?/, '');
}

function cuesOf(words: readonly TimedWord[]): TimedWord[] {
  const groups = sentencesOf(words).flatMap(cutToFit);
  return groups.map((group, index) => {
    const start = group[0]?.start ?? 0;
    const wanted = Math.max((group.at(-1)?.end ?? 0) + CUE.lingerSeconds, start + CUE.leastSeconds);
    const end = Math.min(
      wanted,
      start + CUE.mostSeconds,
      groups[index + 1]?.[0]?.start ?? Infinity,
    );
    return { start, end, text: linesOf(group).join('\n') };
  });
}

/** Parts the words at the ends of sentences and at pauses. */
function sentencesOf(words: readonly TimedWord[]): TimedWord[][] {
  const sentences: TimedWord[][] = [];
  for (const word of words) {
    const sentence = sentences.at(-1) ?? [];
    const last = sentence.at(-1);
    const isEnded =
      !last ||
      word.start - last.end >= CUE.pauseSeconds ||
      (SENTENCE_END.test(last.text) && textOf(sentence).length >= SHORTEST_SENTENCE);
    if (isEnded) sentences.push([word]);
    else sentence.push(word);
  }
  return sentences;
}

function cutToFit(words: TimedWord[]): TimedWord[][] {
  const seconds = (words.at(-1)?.end ?? 0) - (words[0]?.start ?? 0);
  const fits =
    seconds <= CUE.mostSeconds && linesOf(words).every(({ length }) => length <= CUE.lineLength);
  if (fits || words.length === 1) return [words];
  const cut = middleOf(words, 1 / 4);
  return [...cutToFit(words.slice(0, cut)), ...cutToFit(words.slice(cut))];
}

function linesOf(words: readonly TimedWord[]): string[] {
  const text = textOf(words);
  if (text.length <= CUE.lineLength || words.length === 1) return [text];
  const cut = middleOf(words, 0);
  return [textOf(words.slice(0, cut)), textOf(words.slice(cut))];
}

/** Gives the index that best cuts the words in two. A cut after a mark may be further from the middle, by this share of their length. */
function middleOf(words: readonly TimedWord[], leeway: number): number {
  const whole = textOf(words).length;
  let best = { index: 1, distance: Infinity };
  let length = 0;
  for (const [index, { text }] of words.slice(0, -1).entries()) {
    length += text.length;
    const distance =
      Math.abs(length - whole / 2) - (/[.,;:?!，。]$/.test(text) ? whole * leeway : 0);
    if (distance < best.distance) best = { index: index + 1, distance };
  }
  return best.index;
}

function timestamp(seconds: number, beforeMilliseconds: string): string {
  return new Date(Math.round(seconds * 1000))
    .toISOString()
    .slice(11, 23)
    .replace('.', beforeMilliseconds);
}

function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
