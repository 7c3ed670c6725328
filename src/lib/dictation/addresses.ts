// This file writes spoken mail and web addresses, such as "anna at example dot com".
import { fold } from '../text/text.ts';
import { setOf, type Language } from './language.ts';
import { followsOn, nextWord, rewrite, type Rewrite, type Word } from './words.ts';

const ENDINGS =
  setOf(`com org net edu gov io dev app info biz ai co ac uk us ca au nz ie de at ch fr be es mx ar it nl eu me tv
  pdf txt md html json csv yaml docx xlsx png jpg zip js ts py`);
const MAILBOXES = setOf(
  'info support sales contact hello help admin office team billing jobs press mail security service',
);
const PART = /^[\p{L}\p{N}]+(?:[._@+-][\p{L}\p{N}]+)*$/u;
const MOST_PARTS = 12;

/** A chain is words with spoken signs between them, as in "anna dot smith". */
interface Chain {
  text: string;
  end: number;
}

export function writeAddresses(words: readonly Word[], language: Language): Word[] {
  return rewrite(words, (start) => {
    const found = mailAddress(words, start, language) ?? webAddress(words, start, language);
    return found && found.end > start + 1 ? { ...found, keepsCase: true } : undefined;
  });
}

function mailAddress(
  words: readonly Word[],
  start: number,
  language: Language,
): Rewrite | undefined {
  const name = chains(words, start, language).findLast(({ end }) =>
    language.addresses.at.has(nextWord(words, end)),
  );
  if (!name || /[/:@]/.test(name.text) || !followsOn(words, name.end + 1)) return undefined;
  const host = hostAt(words, name.end + 1, language, true);
  if (!host || host.text.startsWith('www.')) return undefined;
  // In English, "at" is also a word, as in "look at example.com".
  const isPlainWord = words[name.end]?.lower === 'at' && /^\p{L}+$/u.test(name.text);
  if (isPlainWord && !isMailbox(words, start, language)) return undefined;
  return { text: `${name.text}@${host.text}`, end: host.end };
}

function isMailbox(
  words: readonly Word[],
  start: number,
  { capitals, grammar }: Language,
): boolean {
  const name = words[start]?.lower ?? '';
  const previous = words[start - 1]?.lower ?? '';
  if (!capitals.isCommon(name))
    return !grammar.subjects.has(name) && !/^(?:online|website|blog)$/.test(name);
  if (/^(?:me|us|him|her|them|it|you|look|work|shop|be|available|found|out|up)$/.test(name))
    return false;
  const isIntroduced = /^(?:|to|is|at|on|e-?mail|mail|contact|address|cc|or|and)$/.test(previous);
  const isAboutMail = words
    .slice(Math.max(0, start - 6), start)
    .some(({ lower }) => /mail|^address|^write|^send|^cc$/.test(lower));
  return (
    isIntroduced &&
    (start === 0 || isAboutMail || MAILBOXES.has(name) || /^\p{Lu}/u.test(words[start]?.text ?? ''))
  );
}

function webAddress(
  words: readonly Word[],
  start: number,
  language: Language,
): Rewrite | undefined {
  const scheme = schemeAt(words, start, language);
  const host = hostAt(words, scheme?.end ?? start, language, scheme !== undefined);
  if (!host) return undefined;
  const slash = signAt(words, host.end, language);
  const path =
    slash?.text === '/' && followsOn(words, slash.end)
      ? pathAt(words, slash.end, language)
      : undefined;
  return {
    text: (scheme?.text ?? '') + host.text + (path ? `/${path.text}` : ''),
    end: (path ?? host).end,
  };
}

function schemeAt(words: readonly Word[], start: number, language: Language): Chain | undefined {
  let text = words[start]?.lower ?? '';
  if (!/^https?$/.test(text)) return undefined;
  let end = start + 1;
  for (const expected of '://') {
    const sign = signAt(words, end, language);
    if (sign?.text !== expected) return undefined;
    text += expected;
    end = sign.end;
  }
  return { text, end };
}

/** A full stop that ends the sentence sounds like one in the path, so only a file's ending may follow it. */
function pathAt(words: readonly Word[], start: number, language: Language): Chain | undefined {
  return chains(words, start, language).findLast(
    ({ text }) => !text.includes('.') || ENDINGS.has(text.replace(/.*\./, '')),
  );
}

function hostAt(
  words: readonly Word[],
  start: number,
  language: Language,
  isExpected: boolean,
): Chain | undefined {
  const first = words[start];
  if (!first) return undefined;
  const isOrdinary =
    language.grammar.neverLast.has(first.lower) ||
    language.beforeNoun.test(first.text) ||
    /^(?:this|that|of|in|at|to)$/.test(first.lower);
  if (isOrdinary && !isExpected) return undefined;
  return chains(words, start, language).findLast(({ text, end }) => {
    const ending = /^[^/:+]+\.(\p{L}+)$/u.exec(text)?.[1] ?? '';
    if (!ENDINGS.has(ending)) return false;
    if (!language.addresses.doubtfulEndings.has(ending)) return true;
    // "Punto es" starts many a sentence, so something else must show that this is an address.
    return (
      isExpected ||
      /^www\.|@/.test(text) ||
      (nextWord(words, end) === '' && !language.beforeNoun.test(words[start - 1]?.text ?? ''))
    );
  });
}

/** Gives each chain that starts at `start`, the shortest first. */
function chains(words: readonly Word[], start: number, language: Language): Chain[] {
  const found: Chain[] = [];
  let text = '';
  let at = start;
  while (found.length < MOST_PARTS) {
    const word = words[at];
    const part = word?.lower === '' ? word.text : (word?.lower ?? '');
    if (!PART.test(part)) break;
    text += /^[\w.-]*$/.test(part) ? part.toLowerCase() : fold(part);
    at++;
    if (/^\d+$/.test(nextWord(words, at)) && language.addresses.at.has(nextWord(words, at + 1)))
      text += nextWord(words, at++);
    found.push({ text, end: at });
    const sign = signAt(words, at, language);
    if (!sign || !followsOn(words, sign.end)) break;
    text += sign.text;
    at = sign.end;
  }
  return found;
}

function signAt(words: readonly Word[], start: number, { addresses }: Language): Chain | undefined {
  const first = nextWord(words, start);
  for (const [name, end] of [
    [`${first} ${nextWord(words, start + 1)}`, start + 2],
    [first, start + 1],
  ] as const)
    if (Object.hasOwn(addresses.signs, name)) return { text: addresses.signs[name] ?? '', end };
  return undefined;
}
