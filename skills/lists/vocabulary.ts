import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readText } from '../../src/skills/api.ts';
import { itemsOf } from './task-list.ts';

const MAX_LISTS = 20;
const MAX_BYTES = 20_000;

/** Gives the lists' names, and then what is on them. */
export async function listWords(workspace: string): Promise<string[]> {
  const folder = join(workspace, 'lists');
  const files = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => entry.isFile() && /^[^.].*\.md$/i.test(entry.name))
    .slice(0, MAX_LISTS);
  const texts = await Promise.all(files.map(({ name }) => readText(join(folder, name), MAX_BYTES)));
  return [
    ...files.map(({ name }) => name.slice(0, -'.md'.length)),
    ...texts.flatMap((text = '') => itemsOf(text).map((item) => item.text)),
  ];
}
