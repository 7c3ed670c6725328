// Decides whether a text has the words of a search, and which passage shows that best.
import { fold, plainForm } from '../../src/skills/job-api.ts';

const UNSPACED = String.raw`[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
/** In these scripts a line may end inside a word, and OCR puts spaces between the letters. */
const GAP_IN_WORD = new RegExp(String.raw`(${UNSPACED})\s+(?=${UNSPACED})`, 'gu');
const HAS_UNSPACED = /[\u0e00-\u17ff\u3040-\u9fff\ud840-\ud8bf]/;
const INVISIBLE = /[\u00ad\u200b\u2060]/g;
const HYPHENATED = /-\n(?<=(\p{L}{2,30})-\n)(\p{L}{2,30})/gu;
/** These set thousands apart, as in 1,234.50, 1'234.50, 1.234,50 and 1 234,50. */
const THOUSANDS =
  /(?:[,'](?=\d{3}(?!\d))|[. ](?=\d{3}(?:[. ]\d{3}){0,4},\d\d(?!\d)))(?<=(?<!\d)\d{1,3}.)/g;
/** The document reader starts each page, chapter, slide, sheet and unbroken run of rows with one of these lines. */
const MARKER =
  /^(?:\[((?:Page|Chapter) \d+)\]$|## (Slide \d+)|## (Sheet): (?=(.*))|\[Row (\d+)\]$)/gm;

/** A comma between digits is part of a number, and an apostrophe may be part of a word. */
const BETWEEN_WORDS = /[\s*"“”„«»「」『』《》，、。？！；…—]+|(?<!\d)[,;]|[,;](?!\d)/;
/** Signs that mean something in a name, as in ".md", "C++" and "C#", are not among these. */
const AROUND_WORD =
  /^['`‹¿¡\p{Ps}]+|^\.{2,}|(?<=[^'`›.:!?؟،।\p{Ps}\p{Pe}])['`›.:!?؟،।\p{Ps}\p{Pe}]+$/gu;

const WINDOW = 2000;
/** The surroundings reach far enough to hold the whole of a private key, which is only recognised whole. */
const REACH = 4000;
export const PASSAGE = 160;

export interface Surroundings {
  /** This is the text around the match, with any secrets still in it. */
  text: string;
  /** Names the page, slide, chapter, or sheet and row. */
  where?: string;
}

/** Quotes and the punctuation of a sentence are dropped, unless the query has nothing else. */
export function wordsOf(query: string): string[] {
  const words = query
    .split(BETWEEN_WORDS)
    .map((word) => comparable(word).replace(AROUND_WORD, ''))
    .filter((word) => /[^\p{P}`]/u.test(word));
  return words.length > 0
    ? words
    : comparable(query)
        .split(/[\s*"]+/)
        .filter(Boolean);
}

/** Letter case, accents, the width of letters, the grouping of digits and the way that lines were broken make no difference to this form. */
export function comparable(text: string): string {
  let form = /[^\0-\x7f]/.test(text)
    ? fold(plainForm(text.normalize('NFKC'))).replace(INVISIBLE, '')
    : text.toLowerCase();
  if (HAS_UNSPACED.test(form)) form = form.replace(GAP_IN_WORD, '$1');
  form = form.replace(THOUSANDS, '');
  return form.includes('-\n') ? form.replace(HYPHENATED, '$& $1$2 $1-$2') : form;
}

/** The reader's own words are left out, or a search for "page" would find every PDF. */
export function comparableDocument(text: string): string {
  return comparable(text.replace(MARKER, '').replace(/\[Picture[:\]]|\(hidden row\)|~~/g, ''));
}

/** More words count most, and then that they stand together. */
export function scoreOf(form: string, words: string[]): number {
  return (
    words.filter((word) => form.includes(word)).length + (form.includes(words.join(' ')) ? 0.5 : 0)
  );
}

/** If the text is a piece of a document, `before` is all that precedes it. */
export function surroundingsOf(text: string, words: string[], before = ''): Surroundings {
  const at = matchIn(text, words);
  return {
    text: text.slice(Math.max(0, at - REACH), at + REACH),
    where: placeOf(before + text, before.length + at),
  };
}

/** Names the page, slide, chapter, or sheet and row in which `index` lies. */
export function placeOf(text: string, index: number): string | undefined {
  let part: string | undefined;
  let run: { row: number; start: number } | undefined;
  for (const { 1: page, 2: slide, 4: sheet, 5: row, index: start } of text.matchAll(MARKER)) {
    if (start > index) break;
    run = row ? { row: Number(row), start } : undefined;
    if (!row) part = page ?? slide ?? `Sheet ${sheet}`;
  }
  if (!run || !part) return part;
  const lines = text.slice(run.start, index + 1).split('\n');
  // A sheet's comments come after an empty line.
  return lines.includes('') ? part : `${part}, row ${run.row + Math.max(0, lines.length - 2)}`;
}

/** Gives nothing if the words are no longer there, as when they were part of a key that has been hidden. */
export function passageOf(
  text: string,
  words: string[],
  at = matchIn(text, words),
): string | undefined {
  const [start, end] = [Math.max(0, at - PASSAGE / 2), at + PASSAGE];
  const wide = text.slice(start, end);
  if (scoreOf(comparable(wide), words) === 0) return undefined;
  // A row of a table is quoted alone if it has the words, so that its number can't be taken for a neighbour's.
  const line = text.slice(text.lastIndexOf('\n', at) + 1, end).split('\n', 1)[0] ?? '';
  if (
    /^\|.*\|$/.test(line) &&
    line.length <= wide.length &&
    scoreOf(comparable(line), words) >= words.length
  )
    return line.toWellFormed();
  // It stays within one page, and starts and ends between words.
  const pages = [...wide.matchAll(MARKER)];
  const from = pages.findLast(({ index }) => index <= at - start);
  const to = pages.find(({ index }) => index > at - start);
  let passage = wide
    .slice(from?.index, to?.index)
    .replace(MARKER, '')
    .replace(/^\|[ |-]+$/gm, '');
  if (start > 0 && !from) passage = `…${passage.replace(/^\S{0,20}\s/, '')}`;
  if (end < text.length && !to) passage = `${passage.replace(/\s\S{0,20}$/, '')}…`;
  return passage.replace(/\s+/g, ' ').replace(/^: /, '').trim().toWellFormed();
}

/** The comparable form has other indexes than the text, so the match is closed in on with ever smaller windows. */
export function matchIn(text: string, words: string[]): number {
  const wide = bestWindow(text, words, WINDOW);
  const start = wide + bestWindow(text.slice(wide, wide + WINDOW + PASSAGE), words, PASSAGE / 2);
  const scoreFrom = (at: number): number =>
    scoreOf(comparable(text.slice(at, start + PASSAGE * 1.5)), words);
  const full = scoreFrom(start);
  let at = start;
  while (at < start + PASSAGE * 1.5 && scoreFrom(at + 1) === full) at++;
  return full > 0 ? at : 0;
}

function bestWindow(text: string, words: string[], step: number): number {
  let best = { at: 0, score: 0 };
  for (let at = 0; at < text.length && best.score <= words.length; at += step) {
    const score = scoreOf(comparable(text.slice(at, at + step + PASSAGE)), words);
    if (score > best.score) best = { at, score };
  }
  return best.at;
}
