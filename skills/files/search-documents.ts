// Reads the documents whose text isn't in the cache yet, searches them and stores their text.
import { setImmediate as nextTick } from 'node:timers/promises';
import { explain, extractText, OverLimit, type SkillContext } from '../../src/skills/api.ts';
import { comparableDocument, scoreOf, surroundingsOf } from './matching.ts';
import type { Found, Unread } from './search.job.ts';
import { countInto, GAPS, MAX_DOCUMENT_LENGTH } from './skipped.ts';
import { makeCache, storeText, type Facts } from './text-cache.ts';

/** A file that was found by its name is usually the one that was meant, so more is not worth a long wait. */
const AFTER_NAME_MS = 2000;
const DOCUMENTS_MS = 60_000;
const SCANS_MS = 30_000;
/** Once something is found, no more scans are begun after this long. Those under way are finished, so each search gets further. */
const SCANS_AFTER_HIT_MS = 3000;
const READERS = 2;

export interface DocumentSearch {
  words: string[];
  cache: string;
  programs: SkillContext['desktop']['programs'];
  redact: SkillContext['redact'];
  signal: AbortSignal;
  report: (progress: string) => void;
}

/** Adds what it finds and what it skips to `found`. */
export async function searchUnread(found: Found, search: DocumentSearch): Promise<void> {
  if (found.unread.length === 0) return;
  await makeCache(search.cache);
  const fresh = found.unread.filter(({ gap }) => !gap).sort((a, b) => a.size - b.size);
  await readAll(fresh, found.byName.length > 0 ? AFTER_NAME_MS : DOCUMENTS_MS, found, search);
  // OCR takes seconds for each page, so it comes last.
  const hasOcr = search.programs.find('tesseract') !== undefined;
  if (hasOcr) await readScans(found, search);
  const skip = countInto(found.skipped);
  for (const { gap, path, isRead } of found.unread) {
    if (gap === 'untried' ? hasOcr : !gap && !isRead) {
      skip('notReadYet', path);
      found.complete = false;
    } else if (gap) skip(GAPS[gap], path);
  }
}

async function readScans(found: Found, search: DocumentSearch): Promise<void> {
  const scans = found.unread.filter(({ gap }) => gap === 'untried').sort((a, b) => a.size - b.size);
  const hasHit = found.byName.length + found.byContent.length > 0;
  await readAll(scans, SCANS_MS, found, search, hasHit ? SCANS_AFTER_HIT_MS : SCANS_MS);
  // The first ones had all of the time. If OCR still failed, they must not hold up every later search.
  for (const scan of scans.slice(0, READERS))
    if (scan.gap === 'untried')
      await readOne(Object.assign(scan, { gap: 'failedScan' }), found, search);
}

async function readAll(
  documents: Unread[],
  limitMs: number,
  found: Found,
  search: DocumentSearch,
  beginWithinMs = limitMs,
): Promise<void> {
  const lastStart = performance.now() + beginWithinMs;
  const signal = AbortSignal.any([search.signal, AbortSignal.timeout(limitMs)]);
  const queue = documents.entries();
  let reported = performance.now();
  const work = async (): Promise<void> => {
    for (const [at, document] of queue) {
      if (signal.aborted || performance.now() > lastStart) return;
      if (performance.now() - reported > 1000) {
        search.report(`Reading document ${at + 1} of ${documents.length}`);
        reported = performance.now();
      }
      await readOne(document, found, { ...search, signal });
    }
  };
  await Promise.all(Array.from({ length: READERS }, work));
  search.signal.throwIfAborted();
}

async function readOne(document: Unread, found: Found, search: DocumentSearch): Promise<void> {
  const { words, cache, programs, redact, signal } = search;
  const withOcr = document.gap === 'untried';
  let gap: Facts['gap'];
  const [texts, forms]: [string[], string[]] = [[], []];
  try {
    const options = {
      length: MAX_DOCUMENT_LENGTH,
      programs: withOcr ? programs : undefined,
      signal,
    };
    const { pieces, isCut, hasUnreadScans } = await extractText({ path: document.real }, options);
    gap = isCut
      ? 'cut'
      : hasUnreadScans
        ? withOcr
          ? 'scan'
          : (document.gap ?? 'untried')
        : undefined;
    for (const piece of pieces) {
      const text = redact(piece);
      texts.push(text);
      forms.push(comparableDocument(text));
      await nextTick();
    }
  } catch (error) {
    // What OCR failed on keeps the text that it has.
    if (signal.aborted || withOcr) return;
    // This logs a programming error. One bad document must not end the search.
    explain(error);
    gap = error instanceof OverLimit ? 'overLimit' : 'unopened';
  }
  Object.assign(document, { gap, isRead: true });
  if (words.every((word) => forms.some((form) => form.includes(word)))) {
    const scores = forms.map((form) => scoreOf(form, words));
    const best = scores.indexOf(Math.max(...scores));
    const surroundings = surroundingsOf(texts[best] ?? '', words, texts.slice(0, best).join(''));
    found.byContent = found.byContent.filter(({ real }) => real !== document.real);
    found.byContent.push({ ...document, surroundings });
  }
  const bytes = [...forms, ...texts].reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  if (bytes > found.cacheRoom) return;
  found.cacheRoom -= bytes;
  await storeText(cache, { path: document.real, stamp: document.stamp, gap }, forms, texts);
}
