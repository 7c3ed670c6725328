import { isAbsolute } from 'node:path';
import { throwIfBug } from 'agent-harness';
import { explain, Problem } from '../lib/errors.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { AttachedFile } from '../protocol/requests.ts';
import { checkFileSize, readAttachment } from './attachments.ts';
import { checkFileCount } from './check-request.ts';

interface Pending {
  name: string;
  abort: AbortController;
  reading: Promise<AttachedFile>;
  /** This is set once the file has been read. */
  file?: AttachedFile;
}

/** Holds the files that were dropped or pasted in the HUD, until a typed or spoken request takes them. */
export class PendingAttachments {
  readonly #programs: Programs;
  readonly #emit: (event: AssistantEvent) => void;
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;

  constructor(programs: Programs, emit: (event: AssistantEvent) => void) {
    this.#programs = programs;
    this.#emit = emit;
  }

  /** Rejects if the file can't be used, so that the user learns of that before they ask. */
  async add({
    name,
    size,
    bytes,
  }: {
    name: string;
    size: number;
    bytes?: Uint8Array;
  }): Promise<void> {
    // Every pasted picture has the same name, so only a path shows that a file is here already.
    for (const [id, other] of this.#pending)
      if (isAbsolute(name) && other.name === name) this.remove(id);
    checkFileCount(this.#pending.size + 1);
    checkFileSize(name, size);
    if (!bytes)
      throw new Problem(`${name} can't be read. If it is a folder, attach the files in it.`);
    const abort = new AbortController();
    const reading = readAttachment(
      { name, bytes },
      { programs: this.#programs, signal: abort.signal },
    );
    const [id, pending]: [number, Pending] = [++this.#lastId, { name, abort, reading }];
    this.#pending.set(id, pending);
    this.#show();
    try {
      pending.file = await reading;
    } catch (error) {
      this.#pending.delete(id);
      if (!abort.signal.aborted) throw error;
    } finally {
      this.#show();
    }
  }

  /** With no id, it takes all files off. */
  remove(id?: number): void {
    for (const [other, { abort }] of this.#pending) {
      if (other !== (id ?? other)) continue;
      abort.abort();
      this.#pending.delete(other);
    }
    this.#show();
  }

  /** Gives `submit` the files that have been read. They stay if it throws. */
  send(submit: (attached: AttachedFile[]) => void): void {
    const ready = [...this.#pending].flatMap(([id, { file }]) => (file ? { id, file } : []));
    submit(ready.map(({ file }) => file));
    for (const { id } of ready) this.remove(id);
  }

  /** Waits for the files that are still being read. The model is told of any that fails, or it would answer as if it had it. */
  async sendWhenRead(submit: (attached: AttachedFile[]) => void): Promise<void> {
    const failed: AttachedFile[] = [];
    for (const { name, abort, reading, file } of [...this.#pending.values()]) {
      if (file) continue;
      await reading.catch((error: unknown) => {
        throwIfBug(error);
        if (!abort.signal.aborted) failed.push({ name, text: `[${explain(error)}]` });
      });
    }
    this.send((attached) => {
      submit([...attached, ...failed]);
    });
  }

  /** Takes back the files of a request that is about to be made again in longer words. */
  restore(files: readonly AttachedFile[]): void {
    for (const file of files) {
      const pending = {
        name: file.name,
        abort: new AbortController(),
        reading: Promise.resolve(file),
        file,
      };
      this.#pending.set(++this.#lastId, pending);
    }
  }

  #show(): void {
    const files = [...this.#pending].map(([id, { name, file }]) => ({
      id,
      name,
      isRead: file !== undefined,
    }));
    this.#emit({ type: 'attachments', files });
  }
}
