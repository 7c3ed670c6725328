import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { throwIfBug, withTimeout } from 'agent-harness';
import { codeOf, Problem, unlessMissing } from '../../lib/errors.ts';
import { whatToCheck } from '../../lib/network/proxy.ts';
import type { ModelFile } from '../../settings/catalogue/entry.ts';

const STALL_MS = 120_000;
const ATTEMPTS = 3;

/** The source answered, and doesn't have the file for us. Trying again won't help. */
export class DownloadRefused extends Problem {}

export class DownloadCancelled extends Problem {}

/** Downloads to `target`, going on from what an earlier try left there. */
export async function download(
  url: string,
  target: string,
  bytes: number,
  onBytes: (done: number) => void,
  stop: AbortSignal,
): Promise<void> {
  for (let attempt = 1; (await sizeOf(target)) < bytes; attempt++) {
    if (attempt > ATTEMPTS) {
      const advice = `${whatToCheck(process.env)} and try again: it goes on where it stopped.`;
      throw new Problem(`The download from ${new URL(url).host} failed. ${advice}`);
    }
    await fetchRest(url, target, onBytes, stop).catch((error: unknown) => {
      stop.throwIfAborted();
      throwIfBug(error);
      if (error instanceof DownloadRefused || codeOf(error) === 'ENOSPC') throw error;
    });
  }
}

export async function digestOf(path: string, algorithm = 'sha256'): Promise<string> {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** Discards a file that isn't what the catalogue says. */
export async function verifyDigest(target: string, { path, digest }: ModelFile): Promise<void> {
  if ((await digestOf(target, digest.length === 32 ? 'md5' : 'sha256')) === digest) return;
  await rm(target);
  throw new Problem(`${path} arrived damaged, and was discarded. Try again.`);
}

export async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(unlessMissing))?.size ?? 0;
}

async function fetchRest(
  url: string,
  target: string,
  onBytes: (done: number) => void,
  stop: AbortSignal,
): Promise<void> {
  const connection = new AbortController();
  const signal = AbortSignal.any([stop, connection.signal]);
  let done = await sizeOf(target);
  const headers = done > 0 ? { range: `bytes=${done}-` } : undefined;
  const file = await open(target, 'a');
  try {
    const response = await withTimeout(STALL_MS, signal, () => fetch(url, { headers, signal }));
    if ([401, 403, 404, 410].includes(response.status)) {
      throw new DownloadRefused(`${new URL(url).host} answered ${response.status}`);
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
