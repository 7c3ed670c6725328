/** A note is one thing that a Markdown file says: an item of a list, or a paragraph. */
export interface Note {
  text: string;
  /** Lines count from 0, and the line at `to` is not included. */
  from: number;
  to: number;
  untrusted: boolean;
}

/** This mark ends a note that was saved while the conversation held text from someone else. */
export const UNTRUSTED_MARK = '(source: a conversation with untrusted text)';

/** The embedding model reads about this many characters. A longer paragraph becomes several notes. */
const LONGEST = 500;
const ITEM = /^\s*(?:[-*+]|#{1,6}|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;
/** A heading of a word or two only names a topic. A control character separates the pieces of an undo copy. */
const NOT_A_NOTE = /^\s*(#{1,6}(\s+\S+){0,2}\s*|[-*_=|:\s\p{Cc}]*|```.*|<!--.*-->\s*)$/u;

export function notesOf(markdown: string): Note[] {
  const blocks: Omit<Note, 'untrusted'>[] = [];
  for (const [at, line] of markdown.split('\n').entries()) {
    if (NOT_A_NOTE.test(line)) continue;
    const last = blocks.at(-1);
    // A line that follows a whole sentence is a fact of its own, unless it is indented under an item.
    const wrapped =
      last?.to === at &&
      !ITEM.test(line) &&
      (/^\s/.test(line) || (/^\p{Ll}/u.test(line) && !/[.!?]$/.test(last.text)));
    if (wrapped) Object.assign(last, { text: `${last.text} ${line.trim()}`, to: at + 1 });
    else blocks.push({ text: line.replace(ITEM, '').trim(), from: at, to: at + 1 });
  }
  return blocks.flatMap((block) => {
    const untrusted = block.text.includes(UNTRUSTED_MARK);
    return piecesOf(block.text.replace(UNTRUSTED_MARK, '').trim()).map((text) => ({
      ...block,
      text,
      untrusted,
    }));
  });
}

/** Cuts at the end of a sentence where it can. */
export function piecesOf(text: string): string[] {
  const piece = new RegExp(
    `.{1,${LONGEST}}$|.{100,${LONGEST}}(?:[.!?](?=\\s)|[。！？។။།])|.{100,${LONGEST}}[，、；]|.{1,${LONGEST}}(?=\\s)|.{${LONGEST}}`,
    'gsu',
  );
  return (text.match(piece) ?? []).map((part) => part.trim()).filter(Boolean);
}

/** Gives the file without the notes that `unwanted` picks, and those notes. Its other lines stay byte for byte. */
export function withoutNotes(
  markdown: string,
  unwanted: (text: string) => boolean,
): { kept: string; removed: string[] } {
  const lines = markdown.split('\n');
  const notes = notesOf(markdown).filter(({ text }) => unwanted(text));
  const goes = (at: number): boolean => notes.some(({ from, to }) => at >= from && at < to);
  return {
    kept: lines.filter((_, at) => !goes(at)).join('\n'),
    removed: lines.filter((_, at) => goes(at)).map((line) => line.trimEnd()),
  };
}
