import { execFileSync } from 'node:child_process';
import { throwIfBug } from 'agent-harness/bugs';
import { phonemize } from 'phonemizer';
import { codeOf } from '../../../lib/errors.ts';
import { howToInstall } from '../../../lib/system-packages.ts';

/** Splits at the marks that end a clause. A full stop counts only at the very end, since others are abbreviations. */
const CLAUSE = /(.+?)([,;:!?]+(?=\s|$)|\.*$)/gs;

export class Unpronounceable extends Error {}

/** Gives a sentence in IPA. eSpeak drops punctuation, and the voice needs it for its melody. */
export async function phonemesOf(sentence: string, language: string): Promise<string> {
  const clauses: string[] = [];
  for (const [, words = '', mark = ''] of sentence.matchAll(CLAUSE)) {
    const english = /^en\b/.test(language);
    const phonemes = english
      ? (await phonemize(words, language)).join(' ')
      : fromSystem(words, language);
    clauses.push(phonemes + mark.slice(0, 1));
  }
  return clauses.join(' ');
}

/** The eSpeak that comes with Jarvis has English only. */
function fromSystem(words: string, language: string): string {
  try {
    const ipa = execFileSync('espeak-ng', ['-q', '--ipa', '-v', language, '--stdin'], {
      input: words,
      encoding: 'utf8',
      stdio: 'pipe',
    });
    // It marks a borrowed word with its language, as in "(en)".
    return ipa
      .replace(/\([\w-]+\)/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  } catch (error) {
    throwIfBug(error);
    if (codeOf(error) === 'ENOENT')
      throw new Error(
        `I need espeak-ng for languages other than English. ${howToInstall('espeak-ng')}`,
        { cause: error },
      );
    throw new Unpronounceable(`espeak-ng can't pronounce the language "${language}".`, {
      cause: error,
    });
  }
}
