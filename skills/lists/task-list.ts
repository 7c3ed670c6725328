// Reads and edits a Markdown task list. Lines that an edit doesn't concern stay exactly as they were.
import { fold } from '../../src/skills/api.ts';

export interface Item {
  text: string;
  done: boolean;
  /** It is the index of the item's line. */
  line: number;
}

const ITEM =
  /^(?<indent>[ \t]*)(?<bullet>[-*+•]|\d{1,9}[.)])(?:\s*\[(?<mark>[ xX]?)\](?!\()\s*|\s+)(?<text>.*?)\s*$/;
const RULE = /^\s*([-*])(?:\s*\1){2,}\s*$/;
/** Front matter, code and comments may hold lines that only look like items. */
const NOT_ITEMS =
  /(?<![^])---\r?\n[^]*?\n---$|^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1|(?![^]))|^<!--[^]*?(?:-->|(?![^]))/gm;

const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];

/** A line break or a control character in an item could start a heading or another item. */
export const oneLine = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .trim();

export function itemsOf(text: string): Item[] {
  const visible = text.replace(NOT_ITEMS, (block) => block.replace(/[^\r\n]/g, '#'));
  return linesOf(visible).flatMap((words, line) => {
    const { mark = '', text = '' } = partsOf(words);
    const shown = oneLine(text);
    return shown === '' || RULE.test(words) ? [] : { text: shown, done: /x/i.test(mark), line };
  });
}

function partsOf(line: string): Partial<Record<string, string>> {
  // Trimming first keeps the pattern quick on a line that ends in many spaces.
  return ITEM.exec(line.trimEnd().replace(/(?<=\S)\s{2,}/g, ' '))?.groups ?? {};
}

/** New items follow the last one, in the style of the last one that isn't nested. */
export function withItems(text: string, added: string[]): string {
  if (added.length === 0) return text;
  const lines = linesOf(text);
  const end = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const items = itemsOf(text);
  const styles = items.map(({ line }) => partsOf(lines[line] ?? ''));
  const { indent = '', bullet = '-' } =
    styles.findLast((one) => one.indent === styles[0]?.indent) ?? {};
  let at = (items.at(-1)?.line ?? lines.length - 1) + 1;
  // An indented note belongs to the item above it.
  while (/^[ \t]+\S/.test(lines[at] ?? '')) at++;
  let head = lines.slice(0, at).join('');
  if (/[^\r\n]$/.test(head)) head += end;
  if (items.length === 0 && lines.at(-1)?.trim()) head += end;
  const fresh = added.map((item, index) => {
    const next = bullet.replace(/\d+/, (number) => String(Number(number) + index + 1));
    return `${indent}${next} [ ] ${item}${end}`;
  });
  const longer = [head, ...fresh, ...lines.slice(at)].join('');
  if (itemsOf(longer).length === items.length)
    throw new Error("That list's file ends inside a code block or a comment. Close it first.");
  return longer;
}

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';
const depthOf = (line?: string): number => indentOf(line).replaceAll('\t', '    ').length;

/** Gives the index just past the notes and items that are indented under a line. */
function endOfBlock(lines: string[], start: number): number {
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    if (lines[at]?.trim() === '') continue;
    if (depthOf(lines[at]) <= depthOf(lines[start])) break;
    end = at + 1;
  }
  return end;
}

/** Finds the other items that are nested under these. */
export function itemsUnder(text: string, parents: Item[]): Item[] {
  const lines = linesOf(text);
  const blocks = parents.map(({ line }) => ({ start: line, end: endOfBlock(lines, line) }));
  return itemsOf(text).filter(
    ({ line }) =>
      blocks.some(({ start, end }) => line > start && line < end) &&
      !blocks.some(({ start }) => start === line),
  );
}

/** An item's notes go with it. A nested item that stays moves out to its place, or it would hang under the item before. */
export function withoutItems(text: string, items: Item[]): string {
  const lines = linesOf(text);
  const itemLines = new Set(itemsOf(text).map(({ line }) => line));
  // Going upwards leaves the lines that are still to do where they were.
  for (const { line: start } of items.toSorted((a, b) => b.line - a.line)) {
    const [end, indent] = [endOfBlock(lines, start), indentOf(lines[start])];
    let kept = start + 1;
    while (kept < end && !(itemLines.has(kept) && lines[kept] !== '')) kept++;
    const nested = indentOf(lines[kept]);
    for (let at = start; at < end; at++) {
      const line = at < kept ? '' : (lines[at] ?? '');
      lines[at] =
        line !== '' && line.startsWith(nested) ? indent + line.slice(nested.length) : line;
    }
  }
  return lines.join('');
}

export function withTicks(text: string, items: Item[], done: boolean): string {
  const changed = new Set(items.filter((item) => item.done !== done).map(({ line }) => line));
  const box = done ? '[x]' : '[ ]';
  const ticked = (line: string): string =>
    partsOf(line).mark === undefined
      ? line.replace(/^\s*\S+\s+/, `$&${box} `)
      : line.replace(/\[[ xX]?\]/, box);
  return linesOf(text)
    .map((line, at) => (changed.has(at) ? ticked(line) : line))
    .join('');
}

/** Case, accents, articles and plurals make no difference to which item is meant. */
function wordsOf(text: string): string[] {
  const words = fold(text).match(/[\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+/gu) ?? [text];
  return words
    .filter((word) => words.length === 1 || !/^(?:a|an|the|some|my)$/.test(word))
    .map((word) =>
      word
        .replace(/(?<=..)(?:ies|ie|y)$/, 'i')
        .replace(/(?<=...)(?<!s)s$/, '')
        .replace(/(?<=o|ch|sh|x|ss)e$/, ''),
    );
}

export function sameItems(items: Item[], said: string): Item[] {
  const exact = items.filter(({ text }) => text === said);
  const key = wordsOf(said).join(' ');
  return exact.length > 0 ? exact : items.filter(({ text }) => wordsOf(text).join(' ') === key);
}

/** Finds the items that are named so, or else those that hold all of the words in that order, as "oat milk" holds "milk". */
export function matchingItems(items: Item[], said: string): Item[] {
  const same = sameItems(items, said);
  if (same.length > 0) return same;
  const wanted = wordsOf(said);
  return items.filter(({ text }) => {
    const words = wordsOf(text);
    let next = 0;
    for (const word of words) if (word === wanted[next]) next++;
    return wanted.length > 0 && next === wanted.length;
  });
}
