export const SHOPPING = 'shopping';
export const TO_DO = 'to-do';

const OTHER_NAMES: [RegExp, string][] = [
  [/^(?:(?:grocery|food) )?shopping$|^(?:grocery|groceries|supermarket|shop|to buy)$/, SHOPPING],
  [/^(?:(?:things |stuff )?(?:to|2) ?dos?|tasks?)$/, TO_DO],
];

const TASK =
  /^(?:call|phone|ring|email|text|message|write|send|reply|pay|book|renew|cancel|return|fix|repair|clean|wash|mow|vacuum|tidy|finish|do|go|take|make|schedule|visit|walk|feed|pick up|drop off|submit|prepare|study|change|check|sort|water the) /i;

/** Gives the plain name of a list, so that "My Grocery List" and "shopping" are the same one. */
export function listName(said: string): string {
  const name = said
    .normalize('NFC')
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/['’]/g, '')
    .replace(/[\s_-]+/g, ' ')
    .trim()
    .replace(/^(?:my|the|our) /, '')
    .replace(/ list$/, '');
  return OTHER_NAMES.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

export const isTask = (item: string): boolean => TASK.test(item);
