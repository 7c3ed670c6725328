// This file and its libraries are loaded at the first sum, so that they cost a start nothing.
import { evaluate } from './evaluate.ts';
import { NotASum, parse, type Sum } from './parse.ts';
import { fullDigits, sayAnswer, type Answer } from './wording.ts';
import { expressionIn } from './words.ts';

/** For a British user, a pint or a gallon is an imperial one unless they say otherwise. */
export function calculate(text: string, isBritish = false): Answer & { digits: string } {
  const sum = parse(expressionIn(text, isBritish));
  const result = evaluate(sum);
  return { ...sayAnswer(sum, result), digits: fullDigits(result) };
}

/** Tells whether a request is a sum of which every word is understood. */
export function isSum(request: string): boolean {
  const expression = expressionIn(request);
  // These are more often a date, a phone number or a name than a sum.
  if (/^(?:\d+([-/])\d+\1\d+|\d{3}-\d{4}|24\/7|9\/11|50\/50|20\/20)$/.test(expression))
    return false;
  try {
    const sum = parse(expression);
    if (!asksSomething(sum)) return false;
    evaluate(sum);
  } catch (error) {
    // A sum with no answer, such as a division by zero, is still the tool's to explain.
    if (error instanceof NotASum) return false;
  }
  return true;
}

/** A bare number or measure leaves nothing to work out. */
function asksSomething({ term, target }: Sum): boolean {
  if (target !== undefined) return true;
  if (term.is === 'negative') return asksSomething({ term: term.of });
  return ['operation', 'function', 'factorial'].includes(term.is);
}
