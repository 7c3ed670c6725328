import { z } from 'zod';
import type { DictationRules } from '../lib/dictation/compose.ts';
import {
  MAX_PHRASE_LENGTH,
  MAX_REPLACEMENT_LENGTH,
  MAX_SNIPPET_LENGTH,
  MAX_SNIPPETS,
  MAX_VOCABULARY,
} from '../protocol/word-limits.ts';
import { Flag } from './fields.ts';

/** Makes the schema of a map from what is said to what is typed. */
function phrases(most: number, longest: number): z.ZodType<Record<string, string>> {
  const text = z
    .union([z.string(), z.number().transform(String)], 'expected the text to type')
    .pipe(
      z
        .string()
        .trim()
        .min(1, 'expected the text to type')
        .max(longest, `the text may have ${longest} characters at most`),
    );
  return z
    .record(z.string(), text, 'expected pairs such as "cube control: kubectl"')
    .refine((map) => Object.keys(map).length <= most, `there may be ${most} entries at most`)
    .refine(
      (map) =>
        Object.keys(map).every(
          (said) => said.length <= MAX_PHRASE_LENGTH && /[\p{L}\p{N}]/u.test(said),
        ),
      `what you say must be words, of ${MAX_PHRASE_LENGTH} characters at most`,
    );
}

export const DictationSettings = z.strictObject({
  replacements: phrases(MAX_VOCABULARY, MAX_REPLACEMENT_LENGTH).default({}),
  snippets: phrases(MAX_SNIPPETS, MAX_SNIPPET_LENGTH).default({}),
  history: Flag.default(true),
  polish: Flag.default(false),
});

interface WordSettings {
  language: string;
  vocabulary: readonly string[];
  dictation: z.infer<typeof DictationSettings>;
}

export function dictationRules({ language, vocabulary, dictation }: WordSettings): DictationRules {
  return {
    language,
    vocabulary,
    replacements: dictation.replacements,
    snippets: dictation.snippets,
  };
}

/** Gives the words in the settings that the recogniser should favour. A snippet's text is never said, so only its name is among them. */
export function wordsToFavour({ vocabulary, dictation }: WordSettings): string[] {
  return [
    ...vocabulary,
    ...Object.entries(dictation.replacements).flat(),
    ...Object.keys(dictation.snippets),
  ];
}
