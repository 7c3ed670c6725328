import { constants, open } from 'node:fs/promises';
import { throwIfBug } from 'agent-harness/bugs';
import { Exit, explain, Problem, unlessMissing } from '../errors.ts';
import { onDisk } from './raw-names.ts';
import { decodeText, formatSize } from '../text/text.ts';

/** Reads at most `limit` bytes of a regular file. A pipe or a device would block, and is refused. */
export async function readStart(
  path: string,
  limit: number,
): Promise<{ bytes: Buffer; size: number }> {
  const file = await open(onDisk(path), constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (stats.isDirectory()) throw new Problem(`${path} is a folder, not a file.`);
    if (!stats.isFile()) throw new Problem(`${path} is not a regular file.`);
    // Files under /proc and /sys report no size.
    const length = Math.min(limit, stats.size || 1 << 16);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, 0);
    return { bytes: buffer.subarray(0, bytesRead), size: stats.size };
  } finally {
    await file.close();
  }
}

/** Reads a file that the user edits, however their editor saved it. A missing file gives `undefined`. */
export async function readText(path: string, limit: number): Promise<string | undefined> {
  const file = await readStart(path, limit)
    .catch(unlessMissing)
    .catch((error: unknown) => {
      throwIfBug(error);
      throw new Problem(explain(error), Exit.invalidFile);
    });
  if (file && file.size > limit)
    throw new Problem(`${path} is over the limit of ${formatSize(limit)}.`, Exit.invalidFile);
  return file && decodeText(file.bytes, path);
}
