import { join } from 'node:path';
import type { Fact, FactCounts, FactKind, SomeFacts } from '../../protocol/window/memory.ts';
import { isStanding, memoryFiles, readNotes } from './memory-files.ts';
import { factsIn } from './written-facts.ts';

const FILES_AT_ONCE = 64;

interface ReadFile {
  name: string;
  markdown: string;
  /** This is the text without capitals and accents, for the search. */
  folded: string;
}

const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('’', "'").toLowerCase();

/**
 * Lists and searches the facts for the Memory page. It reads the files and not the index, which can't find part
 * of a word. A file is read again only when it has changed, and only when the list reaches it.
 */
export class FactList {
  readonly #workspace: string;
  readonly #read = new Map<string, { stamp: string | undefined; file: Promise<ReadFile> }>();

  constructor(workspace: string) {
    this.#workspace = workspace;
  }

  /** A fact matches when it holds every word of the query, even as part of a longer one. */
  async list(query: string, counts: FactCounts): Promise<Record<FactKind, SomeFacts>> {
    const stamps = memoryFiles(this.#workspace);
    for (const [name, { stamp }] of this.#read)
      if (stamps.get(name) !== stamp) this.#read.delete(name);
    const words = fold(query).split(/\s+/).filter(Boolean);
    const matches = (folded: string): boolean => words.every((word) => folded.includes(word));

    const firstIn = async (names: string[], count: number): Promise<SomeFacts> => {
      const facts: Fact[] = [];
      for (let at = 0; at < names.length && facts.length <= count; at += FILES_AT_ONCE) {
        const some = names.slice(at, at + FILES_AT_ONCE);
        for (const file of await Promise.all(
          some.map((name) => this.#file(name, stamps.get(name))),
        ))
          if (facts.length <= count && matches(file.folded))
            for (const fact of factsOf(file))
              if (facts.length <= count && matches(fold(fact.text))) facts.push(fact);
      }
      return { facts: facts.slice(0, count), hasMore: facts.length > count };
    };
    return {
      about: await firstIn(['USER.md'], counts.about),
      lasting: await firstIn(['MEMORY.md'], counts.lasting),
      daily: await firstIn(
        newestFirst([...stamps.keys()].filter((name) => !isStanding(name))),
        counts.daily,
      ),
    };
  }

  /** Searches that follow each other quickly share one reading of a file. */
  #file(name: string, stamp: string | undefined): Promise<ReadFile> {
    const file =
      this.#read.get(name)?.file ??
      readNotes(join(this.#workspace, name))
        .catch(() => '')
        .then((markdown) => ({ name, markdown, folded: fold(markdown) }));
    this.#read.set(name, { stamp, file });
    return file;
  }
}

function factsOf({ name, markdown }: ReadFile): Fact[] {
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
