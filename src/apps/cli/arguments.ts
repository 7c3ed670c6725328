import { Exit, Problem } from '../../lib/errors.ts';

export function wholeNumber(text: string, max = Number.MAX_SAFE_INTEGER): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  throw new Problem(`${text} is not a whole number in range.`, Exit.usage);
}

/** Gathers the values of an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
