import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { readTextFile, unlessMissing, type SkillContext } from '../../src/skills/api.ts';
import { isTask, listName, SHOPPING, TO_DO } from './names.ts';
import { itemsOf, matchingItems, type Item } from './task-list.ts';

const MAX_LISTS = 100;
const MAX_ITEMS = 1000;
const MAX_BYTES = 500_000;
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} &+,-]{0,59}$/u;
/** For this long after a list was used, "the list" still means that one. */
const RECENT_MS = 5 * 60_000;

export interface List {
  name: string;
  path: string;
}

/** An edit gives the file's new text, and a result that tells the user what changed. */
export type Edit = (text: string, items: Item[]) => { text: string; result: string };

/** Finds, reads and changes the files in the workspace's `lists` folder. */
export class ListFiles {
  readonly #paths: SkillContext['paths'];
  readonly #changes: SkillContext['changes'];
  /** Turns overlap, and two edits of one file at once would lose one of them. */
  readonly #oneAtATime = pLimit(1);
  #lastUsed: { name: string; at: number } | undefined;

  constructor(paths: SkillContext['paths'], changes: SkillContext['changes']) {
    this.#paths = paths;
    this.#changes = changes;
  }

  /** The list that was changed last comes first. Links don't count, since they lead out of the folder. */
  async all(): Promise<List[]> {
    const folder = await this.#paths.resolve('lists');
    const entries = (await readdir(folder, { withFileTypes: true }).catch(unlessMissing)) ?? [];
    const files = entries.filter((entry) => entry.isFile() && /^[^.].*\.md$/i.test(entry.name));
    const lists = await Promise.all(
      files.map(async ({ name }) => {
        const path = join(folder, name);
        const changedAt = (await stat(path).catch(unlessMissing))?.mtimeMs ?? 0;
        return { name: name.slice(0, -'.md'.length), path, changedAt };
      }),
    );
    return lists.sort((a, b) => b.changedAt - a.changedAt);
  }

  async find(said: string): Promise<List | undefined> {
    const lists = await this.all();
    const singular = (name: string): string => listName(name).replace(/s$/, '');
    return (
      lists.find(({ name }) => name === said) ??
      lists.find(({ name }) => singular(name) === singular(said))
    );
  }

  async existing(said: string): Promise<List> {
    const list = await this.find(said);
    if (!list) throw new Error(`You have no ${listName(said)} list.`);
    return list;
  }

  /** Gives the list with this name, whose file may not exist yet. */
  async findOrName(said: string): Promise<List> {
    const found = await this.find(said);
    if (found) return found;
    const name = listName(said);
    if (!NAME.test(name))
      throw new Error("A list's name can have up to 60 letters, digits and spaces.");
    if ((await this.all()).length >= MAX_LISTS)
      throw new Error(`You have ${MAX_LISTS} lists, which is the limit. Delete one first.`);
    const path = await this.#paths.resolve(`lists/${name}.md`);
    if (dirname(path) !== (await this.#paths.resolve('lists')))
      throw new Error(`The ${name} list is a link to a file elsewhere, so I leave it alone.`);
    return { name, path };
  }

  /** Chooses the list for items that came without one. Having just used one of the usual two says nothing about the next item. */
  nameFor(items: string[]): string {
    const recent = this.#recentName();
    if (recent !== undefined && ![SHOPPING, TO_DO].includes(listName(recent))) return recent;
    return items.some(isTask) ? TO_DO : SHOPPING;
  }

  /** Chooses among the lists that exist when none was named. One that holds any of these items goes first. */
  async likeliest(wanted: string[] = []): Promise<List | undefined> {
    const recent = this.#recentName();
    const lists = (await this.all()).sort(
      (a, b) => Number(b.name === recent) - Number(a.name === recent),
    );
    for (const list of wanted.length > 0 ? lists : []) {
      // One list that can't be read shouldn't hide the others.
      const items = await this.#items(list).catch(() => []);
      if (wanted.some((said) => matchingItems(items, said).length > 0)) return list;
    }
    return lists[0];
  }

  read(list: List): Promise<Item[]> {
    this.#lastUsed = { name: list.name, at: Date.now() };
    return this.#items(list);
  }

  /** Applies an edit to the file as it is now, and starts the file if there is none. */
  edit(turn: string, list: List, change: Edit): Promise<{ result: string; items: Item[] }> {
    return this.#oneAtATime(async () => {
      const file = await readTextFile(list.path, MAX_BYTES).catch(unlessMissing);
      const before = file?.text ?? `# ${titleOf(list)}\n\n`;
      const had = itemsOf(before);
      const { text, result } = change(before, had);
      const items = itemsOf(text);
      const bytes = file?.encode(text) ?? Buffer.from(text);
      if (bytes.length > MAX_BYTES || items.length > Math.max(had.length, MAX_ITEMS))
        throw new Error(
          `A list holds up to ${MAX_ITEMS} items and ${MAX_BYTES / 1000} kilobytes. Take something off your ${list.name} list first.`,
        );
      if (text !== file?.text) await this.#changes.write(turn, list.path, bytes);
      this.#lastUsed = { name: list.name, at: Date.now() };
      return { result, items };
    });
  }

  async #items({ path }: List): Promise<Item[]> {
    return itemsOf((await readTextFile(path, MAX_BYTES)).text);
  }

  #recentName(): string | undefined {
    const { name, at = 0 } = this.#lastUsed ?? {};
    return Date.now() - at < RECENT_MS ? name : undefined;
  }
}

export const titleOf = ({ name }: List): string => name.charAt(0).toUpperCase() + name.slice(1);
