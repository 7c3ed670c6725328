import { Exit, Problem } from '../../lib/errors.ts';

export function wholeNumber(text: string, max = Number.MAX_SAFE_INTEGER): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
  const range =
    max === Number.MAX_SAFE_INTEGER ? 'of 1 or more' : `from 1 to ${max.toLocaleString('en-US')}`;
  throw new Problem(`"${text}" is not a whole number ${range}.`, Exit.usage);
}

/** Gathers the values of an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
