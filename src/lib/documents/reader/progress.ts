import { statSync } from 'node:fs';
import { attempt } from '../../errors.ts';
import { stampOf } from '../../files/file-stamp.ts';
import { onDisk } from '../../files/raw-names.ts';
import type { Ocr, Part, Source } from '../requests.ts';
import { markdownOf } from './formats.ts';
import { load, type Markdown, type Reading } from './reading.ts';

/** Holds as much of a document's text as has been asked for, and can parse on from there. */
export class Progress {
  readonly reading: Reading;
  readonly #rest: Markdown;
  #text = '';
  hasFailed = false;

  constructor(reading: Reading) {
    this.reading = reading;
    this.#rest = markdownOf(reading);
  }

  /** Gives more than `length` characters, unless the document ends first. */
  async textUpTo(length: number): Promise<string> {
    while (this.#text.length <= length) {
      const more = await this.#rest.next().catch((error: unknown) => {
        this.hasFailed = true;
        throw error;
      });
      if (more.done) return this.#text.trimEnd();
      this.#text += more.value;
    }
    return this.#text;
  }

  async close(): Promise<void> {
    await this.#rest.return(undefined);
  }
}

let last: { key: string; progress: Progress } | undefined;

/** Goes on with the last file if it is unchanged, or each excerpt of a long one would parse all those before it again. */
export async function progressOn(source: Source, part: Part, ocr?: Ocr): Promise<Progress> {
  const stamp = 'path' in source && attempt(() => stampOf(statSync(onDisk(source.path))));
  const key = stamp ? JSON.stringify([source, stamp, part.pages, part.sheet, part.range, ocr]) : '';
  if (key && last?.key === key && !last.progress.hasFailed) return last.progress;
  await last?.progress.close();
  last = undefined;
  last = { key, progress: new Progress(await load(source, part, ocr)) };
  return last.progress;
}
