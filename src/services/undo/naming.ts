import { relative } from 'node:path';
import { isWithin, tilde, type Places } from '../../lib/places.ts';
import { plainNameOf } from '../workspace/plain-names.ts';

/** Names a file for the user, who shouldn't have to hear where the workspace is. */
export function nameOf(path: string, { workspace, home }: Places): string {
  const isInside = path !== workspace && isWithin(path, workspace);
  if (!isInside) return tilde(path, home);
  return plainNameOf(path, workspace) ?? relative(workspace, path);
}

/** Names a file at the start of a sentence. A file's own name keeps its small letter. */
export function leadingNameOf(path: string, places: Places): string {
  const plain = plainNameOf(path, places.workspace);
  return plain?.replace(/^./, (first) => first.toUpperCase()) ?? nameOf(path, places);
}

/** Names a file after words such as "the new", where "your" wouldn't fit. */
export function bareNameOf(path: string, places: Places): string {
  return plainNameOf(path, places.workspace)?.replace(/^(?:my|your) /, '') ?? nameOf(path, places);
}

/** Says that the file has changed. "Notes" is the one plural among the plain names. */
export function sayChanged(path: string, places: Places): string {
  const isPlural = plainNameOf(path, places.workspace)?.endsWith(' notes');
  return `${leadingNameOf(path, places)} ${isPlural ? 'have' : 'has'} changed since.`;
}
