import { statSync, type Stats } from 'node:fs';

/** A stamp changes whenever the file does. */
export const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino}:${size}:${ctimeMs}`;

/** A missing file has no stamp. */
export function stampAt(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && stampOf(stats);
}
