import { join } from 'node:path';
import type { Fact, FactCounts, FactKind, SomeFacts } from '../../protocol/window/memory.ts';
import { isStanding, memoryFiles, readNotes } from './memory-files.ts';
import { stemOf } from './wording.ts';
import { factsIn } from './written-facts.ts';

const FILES_AT_ONCE = 64;
/** A shorter stem, such as "car" from "care", is part of too many other words. */
const SHORTEST_STEM = 5;

/** Each `folded` is a text without its capitals and accents, for the search. */
interface ReadFile {
  folded: string;
  /** It splits the file into facts at its first call. */
  facts: () => { fact: Fact; folded: string }[];
}

const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('’', "'").toLowerCase();

function withoutEnding(word: string): string {
  const stem = stemOf(word);
  return stem.length >= SHORTEST_STEM ? stem : word;
}

/**
 * Lists and searches the facts for the Memory page. It reads the files and not the index, which can't find part
 * of a word. A file is read again only when it has changed.
 */
export class FactList {
  readonly #workspace: string;
  readonly #read = new Map<string, { stamp: string | undefined; file: Promise<ReadFile> }>();
  #hasReadAhead = false;

  constructor(workspace: string) {
    this.#workspace = workspace;
  }

  /** A fact matches when it holds every word of the query, even as part of a longer one or with another ending. */
  async list(query: string, counts: FactCounts): Promise<Record<FactKind, SomeFacts>> {
    const stamps = memoryFiles(this.#workspace);
    for (const [name, { stamp }] of this.#read)
      if (stamps.get(name) !== stamp) this.#read.delete(name);
    const words = fold(query).split(/\s+/).filter(Boolean).map(withoutEnding);
    const matches = ({ folded }: { folded: string }): boolean =>
      words.every((word) => folded.includes(word));
    const firstIn = async (names: string[], count: number): Promise<SomeFacts> => {
      const facts: Fact[] = [];
      for await (const files of this.#batches(names, stamps))
        for (const file of files.filter(matches))
          for (const { fact } of file.facts().filter(matches)) {
            if (facts.length === count) return { facts, hasMore: true };
            facts.push(fact);
          }
      return { facts, hasMore: false };
    };

    const days = newestFirst([...stamps.keys()].filter((name) => !isStanding(name)));
    const found = {
      about: await firstIn(['USER.md'], counts.about),
      lasting: await firstIn(['MEMORY.md'], counts.lasting),
      daily: await firstIn(days, counts.daily),
    };
    // The older notes are read while the user looks at the newest, so that the first search needn't wait for them.
    if (!this.#hasReadAhead) void Array.fromAsync(this.#batches(days, stamps));
    this.#hasReadAhead = true;
    return found;
  }

  async *#batches(names: string[], stamps: Map<string, string>): AsyncGenerator<ReadFile[]> {
    for (let at = 0; at < names.length; at += FILES_AT_ONCE)
      yield await Promise.all(
        names.slice(at, at + FILES_AT_ONCE).map((name) => this.#file(name, stamps.get(name))),
      );
  }

  /** Searches that follow each other quickly share one reading of a file. */
  #file(name: string, stamp: string | undefined): Promise<ReadFile> {
    const known = this.#read.get(name);
    if (known) return known.file;
    const file = readFile(this.#workspace, name);
    this.#read.set(name, { stamp, file });
    return file;
  }
}

async function readFile(workspace: string, name: string): Promise<ReadFile> {
  const markdown = await readNotes(join(workspace, name)).catch(() => '');
  let facts: ReturnType<ReadFile['facts']> | undefined;
  return {
    folded: fold(markdown),
    facts: () =>
      (facts ??= factsOf(name, markdown).map((fact) => ({ fact, folded: fold(fact.text) }))),
  };
}

function factsOf(name: string, markdown: string): Fact[] {
  const distinct = new Map(
    factsIn(markdown).map(({ text, untrusted }) => [text, { file: name, text, untrusted }]),
  );
  // The newest lasting facts are at the end of their file, and the page shows them first.
  return name === 'MEMORY.md' ? [...distinct.values()].reverse() : [...distinct.values()];
}

/** Files with no date in their names come last. */
function newestFirst(names: string[]): string[] {
  return names
    .map((name) => ({ name, key: `${/\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? ''} ${name}` }))
    .sort((a, b) => (a.key < b.key ? 1 : -1))
    .map(({ name }) => name);
}
