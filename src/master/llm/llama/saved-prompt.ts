import { createHash } from 'node:crypto';
import { chmod, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import type { LlamaOptions } from '../../../protocol/worker.ts';

const ENDING = '.prompt';

/** The name covers all that the state depends on, so a stale file is never opened. */
export async function savedPromptFile(
  { path, context, cache }: LlamaOptions,
  engine: unknown,
  tokens: readonly Token[],
): Promise<string> {
  const { size, mtimeMs } = await stat(path);
  const key = JSON.stringify([path, size, mtimeMs, context, engine, tokens]);
  return join(cache, createHash('sha256').update(key).digest('hex') + ENDING);
}

/** A file that is missing or damaged only means that the prompt is evaluated again. */
export async function loadPrompt(sequence: LlamaContextSequence, file: string): Promise<void> {
  if (!(await stat(file).catch(() => undefined))) return;
  await sequence.clearHistory();
  await sequence.loadStateFromFile(file, { acceptRisk: true }).catch(() => undefined);
}

/** Replaces any earlier file, since each is about 150 MB. A full disk only costs the next start its speed. */
export async function savePrompt(sequence: LlamaContextSequence, file: string): Promise<void> {
  const folder = dirname(file);
  const partial = join(folder, `${process.pid}-${basename(file)}`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const name of await readdir(folder))
      if (name.endsWith(ENDING)) await rm(join(folder, name), { force: true });
    await sequence.saveStateToFile(partial);
    await chmod(partial, 0o600);
    await rename(partial, file);
  } catch {
    await rm(partial, { force: true }).catch(() => undefined);
  }
}
