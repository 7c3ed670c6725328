import { isAbbreviation } from './words.ts';

export function lastWord(text: string): string {
  return /([\p{L}'’]+)[^\p{L}\p{N}]*$/u.exec(text.slice(-40))?.[1] ?? '';
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}][\p{L}\p{N}'’-]*/gu) ?? [];
}

/** Gives the text after the last end of a sentence or a line. */
export function lastSentence(text: string, abbreviations: ReadonlySet<string>): string {
  for (let at = text.length - 1; at >= 0; at--) {
    const sign = text.charAt(at);
    if (sign === '\n') return text.slice(at + 1).trimStart();
    if (!'.!?。'.includes(sign)) continue;
    const closers = /^(?:\u00a0?["”“»')\]])*(?=\s|$)/.exec(text.slice(at + 1, at + 8))?.[0];
    if (closers === undefined) continue;
    const word = /[\p{L}.]*$/u.exec(text.slice(Math.max(0, at - 12), at))?.[0] ?? '';
    if (sign === '.' && (word.endsWith('..') || isAbbreviation(word, abbreviations))) continue;
    return text.slice(at + 1 + closers.length).trimStart();
  }
  return text.trimStart();
}
