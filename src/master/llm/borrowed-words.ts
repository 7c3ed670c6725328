import type { OfferedTool } from './offer.ts';

const NUMBER_IN_WORDS =
  /\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|million|half|quarter|dozen|noon|midnight|full|max\w*|zero)\b/i;

const wordsIn = (text: string): string[] => text.match(/\p{L}{2,}|\d/gu) ?? [];

/**
 * Gives the words and digits that the examples take from their own requests into their inputs, and that `known` lacks.
 * A small model is apt to copy them, and would then save "ring Jo" where the user said "call the bank".
 */
export function borrowedWords(tools: readonly OfferedTool[], known: string): string[] {
  // Words that start alike often share their first token.
  const startOf = (word: string): string => word.slice(0, 2).toLowerCase();
  const starts = new Set(wordsIn(known).map(startOf));
  const needsDigits = NUMBER_IN_WORDS.test(known);
  const borrowed = tools.flatMap(({ examples, inputSchema }) =>
    examples.flatMap(({ request, input }) => {
      const said = new Set(wordsIn(request.toLowerCase()));
      const schema = JSON.stringify(inputSchema);
      // A key or one of a fixed set of values is right to copy.
      return wordsIn(Object.values(input).join(' ')).filter(
        (word) => said.has(word.toLowerCase()) && !schema.includes(`"${word}"`),
      );
    }),
  );
  return [...new Set(borrowed)].filter(
    (word) => !starts.has(startOf(word)) && !(needsDigits && /\d/.test(word)),
  );
}
