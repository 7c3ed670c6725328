// The settings are searched by drawing every page of them, and leaving out the rows that don't match.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

export interface RowSearch {
  words: string[];
  /** Holds the titles of the page and the group, which count as words of each row in them. */
  around: string;
}

export const RowSearchContext = createContext<RowSearch>({ words: [], around: '' });

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export const wordsOf = (query: string): string[] => folded(query).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A page that is slow to load or opens a device should do neither while this is true. */
export const useIsSearching = (): boolean => useContext(RowSearchContext).words.length > 0;

export function useMatches(...texts: unknown[]): boolean {
  const { words, around } = useContext(RowSearchContext);
  if (words.length === 0) return true;
  const own = wordsOf([around, ...texts.filter((text) => typeof text === 'string')].join(' '));
  return words.every((word) => own.some((one) => one.startsWith(word)));
}
