// Reads and replaces one event, in a file or on a server, and never over a change made elsewhere.
import { rm } from 'node:fs/promises';
import type { WebClient } from 'agent-harness';
import pLimit from 'p-limit';
import { unlessMissing } from '../../lib/errors.ts';
import { createIfAbsent } from '../../lib/files/atomic-write.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readStart } from '../../lib/files/read-start.ts';
import type { Environment } from '../../lib/places.ts';
import { getEvent, putEvent } from './caldav-events.ts';
import { DavSession } from './caldav-session.ts';
import type { OnThread } from './thread.ts';
import { MAX_BYTES, type Location, type Snapshot } from './types.ts';

const FILE_CHANGED = "The calendar's file was changed just now, so I left it alone. Try again.";

export interface StoreParts {
  env: Environment;
  web: Pick<WebClient, 'send'>;
  onThread: OnThread;
  /** Replaces a file atomically, and keeps its links, owner and permissions. */
  replaceFile: (path: string, content: Uint8Array) => Promise<void>;
}

export class EventStore {
  readonly #parts: StoreParts;
  /** Turns overlap, and two of them may write to one file. */
  readonly #oneAtATime = pLimit(1);

  constructor(parts: StoreParts) {
    this.#parts = parts;
  }

  async get(location: Location, signal: AbortSignal): Promise<Snapshot> {
    const { env, web, onThread } = this.#parts;
    if (location.kind === 'server')
      return getEvent(new DavSession(location.account, web, env, signal), location.url);
    const { path, uid, role } = location;
    return { text: await onThread('take', { bytes: await bytesAt(path), uid, role }, signal) };
  }

  /** Stores the text, or removes the event for null, if the event is still as `expected`. Gives what is then stored. */
  put(
    location: Location,
    expected: Snapshot,
    text: string | null,
    signal: AbortSignal,
  ): Promise<Snapshot> {
    const { env, web, onThread, replaceFile } = this.#parts;
    if (location.kind === 'server')
      return putEvent(
        new DavSession(location.account, web, env, signal),
        location.url,
        expected,
        text,
      );
    return this.#oneAtATime(async () => {
      const { path } = await resolveLinks(location.path);
      const bytes = await bytesAt(path);
      const file = { bytes, uid: location.uid, role: location.role };
      const { content, stored } = await onThread(
        'put',
        { file, expected: expected.text, entry: text },
        signal,
      );
      if (!areEqual(bytes, await bytesAt(path))) throw new Error(FILE_CHANGED);
      if (content === null) await rm(path, { force: true });
      else if (bytes) await replaceFile(path, Buffer.from(content));
      else {
        await createIfAbsent(path, content);
        if (!areEqual(Buffer.from(content), await bytesAt(path))) throw new Error(FILE_CHANGED);
      }
      return { text: stored };
    });
  }
}

const areEqual = (a: Buffer | undefined, b: Buffer | undefined): boolean =>
  a && b ? a.equals(b) : a === b;

async function bytesAt(path: string): Promise<Buffer | undefined> {
  const file = await readStart(path, MAX_BYTES).catch(unlessMissing);
  if (file && file.size > MAX_BYTES) throw new Error(`${path} is over the limit of 20 MB.`);
  return file?.bytes;
}
