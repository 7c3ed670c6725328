// Finds the passages of one file that have the words of a search.
import { basename } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import {
  extractText,
  listCard,
  type Action,
  type Output,
  type SkillContext,
} from '../../src/skills/api.ts';
import {
  comparableDocument,
  matchIn,
  PASSAGE,
  passageOf,
  placeOf,
  scoreOf,
  wordsOf,
} from './matching.ts';
import { countInto, MAX_DOCUMENT_LENGTH, saySkipped, type Skipped } from './skipped.ts';

const MAX_PASSAGES = 20;
/** This is a line, or as much of a long one as fits in a passage. */
const LINE = new RegExp(String.raw`[^\n]{1,${PASSAGE}}\n*`, 'g');
const NEW_PAGE_OR_ROW = /\n(\[|\||## )/;
const LINES_PER_TICK = 2000;

interface Parts extends Pick<SkillContext, 'paths' | 'redact' | 'fileHistory'> {
  programs: SkillContext['desktop']['programs'];
}

interface Match {
  start: number;
  end: number;
  score: number;
}

/** The cache is left alone, since the user may allow the search of a file that must not be kept there. */
export function searchOneFile(
  path: string,
  query: string,
  { paths, programs, redact, fileHistory }: Parts,
): Action {
  const words = wordsOf(query);
  if (words.length === 0) throw new Error('Give at least one word to look for in that file.');
  return {
    summary: `Search ${paths.show(path)} for "${query}"`,
    effects: [{ kind: 'read', path }],
    async run({ signal }): Promise<Output> {
      const options = { length: MAX_DOCUMENT_LENGTH, programs, signal };
      const { pieces, isCut, hasUnreadScans } = await extractText({ path }, options);
      const counts = new Map(words.map((word) => [word, 0]));
      let text = '';
      for (const piece of pieces.values().map((one) => redact(one))) {
        text += piece;
        const form = comparableDocument(piece);
        for (const [word, count] of counts) counts.set(word, count + form.split(word).length - 1);
        await nextTick();
      }
      const [[rarest, count] = ['', 0]] = [...counts].sort((a, b) => a[1] - b[1]);
      const matches = count > 0 ? await matchesOf(text, rarest, words) : [];
      const entries = matches
        .toSorted((a, b) => b.score - a.score)
        .slice(0, MAX_PASSAGES)
        .sort((a, b) => a.start - b.start)
        .map(({ start, end }) => {
          const at = start + matchIn(text.slice(start, end), [rarest]);
          const name = placeOf(text, at) ?? `Offset ${start}`;
          return { name, detail: '', quote: passageOf(text, words, at) };
        });

      const lines = entries.map(({ name, quote = '' }) => `${name}: "${quote}"`);
      const missing = words.filter((word) => counts.get(word) === 0);
      if (lines.length === 0)
        lines.push(
          `Nothing found.${missing.length > 0 ? ` The file doesn't have "${missing.join('", "')}".` : ''}`,
        );
      if (matches.length > entries.length)
        lines.push(`[These are ${entries.length} of ${matches.length} passages. Give more words.]`);
      const skipped: Skipped = {};
      if (isCut) countInto(skipped)('tooLong', path);
      if (hasUnreadScans) countInto(skipped)('scanned', path);
      return {
        text: lines.join('\n') + saySkipped(skipped, (one) => paths.show(one)),
        reply: `I found ${matches.length || 'no'} passage${matches.length === 1 ? '' : 's'} in ${basename(path)}.`,
        private: true,
        origin: fileHistory.authorOf(path) === 'user' ? 'document' : undefined,
        card: entries.length > 0 ? listCard(basename(path), entries, matches.length) : undefined,
      };
    },
  };
}

/** Each line with the rarest word is a match. It scores by the words in it, and then by those near it. */
async function matchesOf(text: string, rarest: string, words: string[]): Promise<Match[]> {
  const formOf = (start: number, end: number): string =>
    comparableDocument(text.slice(Math.max(0, start), end));
  const matches: Match[] = [];
  let seen = 0;
  for (const { 0: line, index: start } of text.matchAll(LINE)) {
    if (++seen % LINES_PER_TICK === 0) await nextTick();
    let end = start + line.length;
    if (!formOf(start, end).includes(rarest)) {
      // The word may be broken over the end of the line.
      const further = end + rarest.length * 2;
      if (!formOf(start, further).includes(rarest) || formOf(end, further).includes(rarest))
        continue;
      end = further;
    }
    const score =
      scoreOf(formOf(start, end), words) + scoreOf(formOf(start - PASSAGE, end + PASSAGE), words);
    const last = matches.at(-1);
    const isSamePassage =
      last &&
      end - last.start < PASSAGE &&
      !NEW_PAGE_OR_ROW.test(text.slice(last.start, start + 3));
    if (!isSamePassage) matches.push({ start, end, score });
    else last.score = Math.max(last.score, score);
  }
  return matches;
}
