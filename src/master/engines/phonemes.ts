import { phonemize } from 'phonemizer';

/** Marks that end a clause. A full stop counts only at the very end, since others are abbreviations. */
const CLAUSE = /(.+?)([,;:!?]+(?=\s|$)|\.*$)/gs;

/** IPA for a sentence. eSpeak drops punctuation, and the voice needs it for its melody. */
export async function phonemesOf(sentence: string, language: string): Promise<string> {
  const clauses: string[] = [];
  for (const [, words = '', mark = ''] of sentence.matchAll(CLAUSE)) {
    const parts = await phonemize(words, language);
    clauses.push(parts.join(' ') + mark.slice(0, 1));
  }
  return clauses.join(' ');
}
