import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { localMaster } from '../../src/apps/cli/local-master.ts';
import { ROOT } from './phrases.ts';

/** Embedding is most of the work, so only new phrases are embedded. Installing the packages anew empties this. */
const CACHE = join(ROOT, 'node_modules/.cache/router-embeddings');

export async function embeddingsOf(texts: string[]): Promise<Map<string, Float32Array>> {
  const known = existsSync(CACHE)
    ? (deserialize(readFileSync(CACHE)) as Map<string, Float32Array>)
    : new Map<string, Float32Array>();
  const missing = new Set(texts.filter((text) => !known.has(text)));
  if (missing.size === 0) return known;
  using master = await localMaster('use defaults');
  // Each is embedded alone, as a request is, since the quantised model's numbers depend on the whole batch.
  await Promise.all(
    Array.from(missing, async (text) => {
      const [embedding] = await master.embedForRouting([text]);
      if (embedding) known.set(text, Float32Array.from(embedding));
    }),
  );
  mkdirSync(dirname(CACHE), { recursive: true });
  writeFileSync(CACHE, serialize(known));
  return known;
}
