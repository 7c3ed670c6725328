// The latest transcripts are kept, so that reading the next part of one doesn't transcribe it again.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { onDisk, stampOf, unlessMissing, writeAtomically } from '../../src/skills/api.ts';

const MOST_KEPT = 20;

export interface KeptTranscript {
  read(): Promise<string | undefined>;
  /** Tells whether it could be kept. */
  keep(text: string): Promise<boolean>;
}

/** The transcript is made anew once the recording or `madeWith` has changed. */
export async function keptTranscript(
  folder: string,
  recording: string,
  madeWith: unknown,
): Promise<KeptTranscript> {
  const key = JSON.stringify([recording, stampOf(await stat(onDisk(recording))), madeWith]);
  const file = join(folder, createHash('sha256').update(key).digest('hex'));
  return {
    read: () => readFile(file, 'utf8').catch(unlessMissing),
    async keep(text) {
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await writeAtomically(file, text);
      } catch {
        return false;
      }
      // Another job may be removing the same files.
      await removeOldest(folder).catch(unlessMissing);
      return true;
    },
  };
}

async function removeOldest(folder: string): Promise<void> {
  const files = (await readdir(folder)).map((name) => join(folder, name));
  const dated = await Promise.all(
    files.map(async (file) => ({ file, time: (await stat(file)).mtimeMs })),
  );
  for (const { file } of dated.sort((a, b) => b.time - a.time).slice(MOST_KEPT))
    await rm(file, { force: true });
}
