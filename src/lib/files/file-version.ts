import { createHash } from 'node:crypto';
import { unlessMissing } from '../errors.ts';
import { readStart } from './read-start.ts';

/** This covers all of the largest text file that can be read. Past it, only the size counts. */
const MAX_HASHED_BYTES = 5_000_000;

/** It depends on the content alone, so a file that is touched or saved unchanged keeps its version. */
export function versionOfBytes(bytes: Uint8Array, size = bytes.length): string {
  const hash = createHash('sha256').update(bytes.subarray(0, MAX_HASHED_BYTES));
  return `${size}:${hash.digest('base64url').slice(0, 22)}`;
}

/** A missing file has no version. */
export async function contentVersion(path: string): Promise<string | undefined> {
  const file = await readStart(path, MAX_HASHED_BYTES).catch(unlessMissing);
  return file && versionOfBytes(file.bytes, file.size);
}
