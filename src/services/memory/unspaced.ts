// Chinese, Japanese, Thai and some other scripts have no spaces between words, and Korean joins particles to its words.
// A note is indexed letter by letter, and only a query is divided into words. So a word is found wherever it stands,
// even where a dictionary would divide the note differently.
import { contentWords, shareFound } from 'agent-harness';
import { cached } from './cached.ts';

const SCRIPTS =
  `Han Hiragana Katakana Bopomofo Hangul Yi Thai Lao Khmer Myanmar Tibetan Javanese Balinese
  Tai_Tham Tai_Le New_Tai_Lue Tai_Viet`
    .split(/\s+/)
    .map((script) => `\\p{sc=${script}}`)
    .join('');
/** A letter is taken with its vowel and tone marks. Japanese has two signs that belong to no one script. */
const LETTER = new RegExp(`[[[\\p{L}\\p{N}]&&[${SCRIPTS}]]ー〆]\\p{M}*`, 'gv');
const RUN = new RegExp(`(?:${LETTER.source})+`, 'gv');

/** These are the commonest words of Chinese, Japanese and Thai that say nothing of a subject. */
const FUNCTION_WORD = new RegExp(
  `^(?:(?:${`[我你您他她它们們的了是在有和与與也都就吗嗎呢吧啊不没沒很把被对對给給请請这這那哪个個谁誰么麼]
    什么 什麼 怎么 怎麼 哪里 哪裡 哪儿 多少 一个 一個 一下 可以 关于 關於 告诉 告訴 记得 記得
    私 僕 何 誰 です ます でした ました から まで について どこ いつ だれ なに なん この その これ それ した して する ない ある いる
    ฉัน ผม คุณ เขา ของ ที่ และ เป็น คือ มี อยู่ ได้ ไม่ จะ ใน กับ ว่า นี้ อะไร ไหน ใคร ไหม ครับ ค่ะ คะ`
    .split(/\s+/)
    .join('|')}){1,3}|\\p{sc=Hiragana})$`,
  'u',
);
/** A run of up to this many letters may be a single word, whatever the dictionary makes of it. */
const LONGEST_WORD = 16;
/** The dictionary cuts a name that it doesn't know into single letters, and most names are no longer than this. */
const LONGEST_NAME = 4;
/** Only the start of a long request is searched for, since each of its words is compared with each entry found. */
const SEARCHED_LENGTH = 300;

const lettersOf = (text: string): string[] => text.match(LETTER) ?? [];
const isOneLetter = (word: string): boolean => lettersOf(word).length === 1;

export const hasUnspaced = (text: string): boolean => text.search(LETTER) >= 0;

/** Full-width and half-width forms are made the usual ones, and so are a character's variants. */
const usualForm = (text: string): string =>
  text.normalize('NFKC').replace(/\p{Variation_Selector}|\u200b/gu, '');

/** Gives the rest of a text, so that "wifi" in "我的wifi密码" is a word of its own. */
export function spacedPartOf(text: string): string {
  return hasUnspaced(text) ? usualForm(text).replace(RUN, ' ') : text;
}

/** Makes each letter a word for the index. SQLite would drop its marks, so they are written as numbers. */
export function indexForm(text: string): string {
  if (!hasUnspaced(text)) return text;
  const spell = (mark: string): string => String(mark.codePointAt(0));
  return usualForm(text).replace(LETTER, (letter) => ` ${letter.replace(/\p{M}/gu, spell)} `);
}

interface Run {
  text: string;
  /** These are its words, without the function words. Single letters that stand together are joined. */
  words: string[];
  /** These are the letters that were joined, where the run is a sentence and so each may be a word. */
  letters: string[];
}

let segmenter: Intl.Segmenter | undefined;

const runsOf = cached((query): readonly Run[] =>
  (hasUnspaced(query) ? (usualForm(query).match(RUN) ?? []) : []).map((text) => {
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    const pieces = Array.from(segmenter.segment(text), ({ segment }) =>
      FUNCTION_WORD.test(segment) ? '' : segment,
    );
    const words = pieces
      .map((piece) => (isOneLetter(piece) ? piece : ` ${piece} `))
      .join('')
      .split(' ')
      .filter(Boolean);
    const isSentence = pieces.includes('') || lettersOf(text).length > LONGEST_NAME;
    // Only a Chinese character means something by itself.
    const letters = isSentence ? pieces.filter((piece) => /^\p{sc=Han}$/u.test(piece)) : [];
    const stands = (word: string): boolean => !isOneLetter(word) || letters.includes(word);
    return { text, letters, words: pieces.length === 1 ? words : words.filter(stands) };
  }),
);

/** Gives what to look up for a query, the most telling first. */
export function searchWords(query: string): string[] {
  const runs = runsOf(query.slice(0, SEARCHED_LENGTH));
  const meant = runs.filter(({ words }) => words.length > 0);
  const whole = (meant.length > 0 ? meant : runs)
    .map(({ text }) => text)
    .filter((text) => lettersOf(text).length <= LONGEST_WORD);
  return [
    ...new Set([
      ...contentWords(spacedPartOf(query)),
      ...whole,
      ...runs.flatMap(({ words }) => words),
      ...runs.flatMap(({ letters }) => letters),
    ]),
  ];
}

/** Gives how much of a query's unspaced words a text has, from 0 to 1. A long word counts for more than a short one. */
export function unspacedShare(query: string, text: string): number {
  const runs = runsOf(query.slice(0, SEARCHED_LENGTH));
  if (runs.length === 0 || !hasUnspaced(text)) return 0;
  const usual = usualForm(text);
  const lengthOf = (words: string[]): number => lettersOf(words.join('')).length;
  const found = runs.flatMap(({ text: whole, words, letters }) =>
    words.flatMap((word) =>
      usual.includes(whole) || usual.includes(word)
        ? word
        : letters.filter((letter) => word.includes(letter) && usual.includes(letter)),
    ),
  );
  const wanted = lengthOf(runs.flatMap(({ words }) => words));
  if (wanted === 0) return Number(runs.every((run) => usual.includes(run.text)));
  return Math.min(1, lengthOf(found) / wanted);
}

/** Tells whether a text has every word of a query, in whichever scripts they are. */
export function hasAllWords(text: string, query: string): boolean {
  const [runs, spaced] = [runsOf(query), spacedPartOf(query)];
  const hasSpaced = (): boolean => shareFound(spaced, spacedPartOf(text)) === 1;
  if (runs.length === 0) return hasSpaced();
  const usual = usualForm(text);
  const hasRun = ({ text: whole, words }: Run): boolean => {
    // With a letter left out, "王医生" would also name every other doctor.
    const rest = words.reduce((left, word) => left.replace(word, ' '), whole);
    const others = rest.split(' ').filter((part) => part && !FUNCTION_WORD.test(part));
    const parts = words.length > 0 ? [...words, ...others] : [whole];
    return parts.every((part) => usual.includes(part));
  };
  return runs.every(hasRun) && (contentWords(spaced).length === 0 || hasSpaced());
}

/** Tells whether a query has only such words as "的" or "です". */
export function isOnlyFunctionWords(query: string): boolean {
  const runs = runsOf(query);
  return (
    runs.length > 0 &&
    runs.every(({ text }) => FUNCTION_WORD.test(text)) &&
    contentWords(spacedPartOf(query)).length === 0
  );
}
