// A routine's name is also a key in its schedule and the name of a file, so it is stored without spaces.
import { capitalised } from './capitalised.ts';

/** Unlike the usual apostrophe, this one counts as a letter. */
const APOSTROPHE = '\u02bc';

/** Gives "Morning briefing" for "morning-briefing". */
export function titleOfRoutine(name: string): string {
  const words = name.replace(/[-_]+/g, ' ').replaceAll(APOSTROPHE, '’');
  return capitalised(words);
}

/** Gives "morning-briefing" for "Morning briefing". */
export function nameOfRoutine(title: string): string {
  return title
    .trim()
    .replace(/\s+/g, '-')
    .replace(/['’]/g, APOSTROPHE)
    .replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
}
