import { relative } from 'node:path';
import { isWithin } from '../../lib/places.ts';

/** The user knows these files by what they hold, and may never have seen them. */
const NAMES: [RegExp, string][] = [
  [/^IDENTITY\.md$/, 'my name'],
  [/^SOUL\.md$/, 'my personality'],
  [/^USER\.md$/, 'your profile'],
  [/^MEMORY\.md$/, 'your memory notes'],
  [/^memory\/\d{4}-\d\d-\d\d\.md$/, 'your daily notes'],
  [/^lists\/([^/]+?)(?: list)?\.md$/, 'your $1 list'],
];

/** Gives words such as "your shopping list" for the files that have them. */
export function plainNameOf(path: string, workspace: string): string | undefined {
  if (!isWithin(path, workspace)) return undefined;
  const file = relative(workspace, path);
  const known = NAMES.find(([pattern]) => pattern.test(file));
  return known && file.replace(...known);
}
