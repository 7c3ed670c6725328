import { MAX_PHRASE_LENGTH, MAX_VOCABULARY } from '../protocol/word-limits.ts';
import type { SkillDeclaration, VocabularySources } from './declaration-api.ts';

/** The recogniser asks several times a second, and the skills read many files to answer. */
const FRESH_MS = 5000;

/** Makes the function that gives the words that the recogniser should favour: the given ones, then each skill's. */
export function vocabularyOf(
  given: () => readonly string[],
  skills: readonly SkillDeclaration[],
  sources: VocabularySources,
): () => Promise<string[]> {
  let gathered: Promise<string[][]> | undefined;
  let askedAt = -Infinity;
  // Speech can be recognised without the words of a file that can't be read.
  const wordsOf = async (skill: SkillDeclaration): Promise<string[]> =>
    (await skill.vocabulary?.(sources).catch(() => []))?.slice(0, MAX_VOCABULARY) ?? [];
  return async () => {
    if (!gathered || performance.now() - askedAt > FRESH_MS)
      gathered = Promise.all(skills.map(wordsOf));
    askedAt = performance.now();
    const phrases = [given(), ...(await gathered)]
      .flat()
      .map((phrase) => phrase.normalize().replace(/\s+/g, ' ').trim());
    return [...new Set(phrases)].filter(({ length }) => length <= MAX_PHRASE_LENGTH);
  };
}
