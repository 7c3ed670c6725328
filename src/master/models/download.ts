import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { withTimeout } from 'agent-harness';
import { codeOf, Problem, unlessMissing } from '../../system/errors.ts';
import type { ModelFile } from './catalogue.ts';

const STALL_MS = 120_000;
const ATTEMPTS = 3;

/** The source answered, and doesn't have the file for us. Trying again won't help. */
export class Refused extends Problem {}

/** Downloads to `target`, going on from what an earlier try left there, and checks the result. */
export async function download(
  url: string,
  target: string,
  expected: ModelFile,
  onBytes: (done: number) => void,
): Promise<void> {
  for (let attempt = 1; (await sizeOf(target)) < expected.bytes; attempt++) {
    if (attempt > ATTEMPTS) {
      const mend = 'Check the network and try again: it goes on where it stopped.';
      throw new Problem(`The download from ${new URL(url).host} failed. ${mend}`);
    }
    await fetchRest(url, target, onBytes).catch((error: unknown) => {
      if (error instanceof Refused || codeOf(error) === 'ENOSPC') throw error;
    });
  }
  if ((await sha256Of(target)) !== expected.sha256) {
    await rm(target);
    throw new Problem(`${expected.path} arrived damaged, and was discarded. Try again.`);
  }
  onBytes(expected.bytes);
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(unlessMissing))?.size ?? 0;
}

async function fetchRest(
  url: string,
  target: string,
  onBytes: (done: number) => void,
): Promise<void> {
  const connection = new AbortController();
  const { signal } = connection;
  let done = await sizeOf(target);
  const headers = done > 0 ? { range: `bytes=${done}-` } : undefined;
  const file = await open(target, 'a');
  try {
    const response = await withTimeout(STALL_MS, signal, () => fetch(url, { headers, signal }));
    if ([401, 403, 404, 410].includes(response.status)) {
      throw new Refused(`${new URL(url).host} answered ${response.status}`);
    }
    if (!response.ok || !response.body) return;
    if (response.status !== 206) await file.truncate((done = 0));
    const reader: ReadableStreamDefaultReader<Uint8Array> = response.body.getReader();
    for (;;) {
      const { value } = await withTimeout(STALL_MS, signal, () => reader.read());
      if (!value) return;
      await file.appendFile(value);
      onBytes((done += value.length));
    }
  } finally {
    connection.abort();
    await file.close();
  }
}
