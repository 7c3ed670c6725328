import { join } from 'node:path';
import { readText } from '../../src/skills/api.ts';

const MAX_BYTES = 200_000;
const WORD = String.raw`(?:\p{Lu}['’])?\p{Lu}[\p{L}\p{M}]+(?:['’-]\p{Lu}[\p{L}\p{M}]+)*`;
/** A capital marks a name inside a sentence. At its start, the words that follow must show that it is one. */
const NAME = new RegExp(
  String.raw`(?<=[\p{L},:*] +)${WORD}|(?<!\p{L})(?!(?:She|This|That|There|What|User|Name)\b)${WORD}(?=['’]s\b| (?:is|was|has|lives|works|likes|and)\b)`,
  'gu',
);

/** Gives the names of people, places and things that Jarvis has been told, with the newest first. */
export async function rememberedNames(workspace: string): Promise<string[]> {
  const texts = await Promise.all(
    ['MEMORY.md', 'USER.md'].map((name) => readText(join(workspace, name), MAX_BYTES)),
  );
  const notes = texts.join('\n').replace(/<!--[^]*?-->|^#.*/gm, '');
  return [...new Set(notes.match(NAME)?.reverse())];
}
