import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { autostartFile } from '../desktop/integration.ts';
import { today } from '../memory/memory-files.ts';
import type { Conversations } from '../store/conversations.ts';
import type { Db } from '../store/database.ts';
import { recordFiles, userFiles } from '../store/own-files.ts';
import { unlessMissing } from '../system/errors.ts';
import { resolveLinks } from '../system/links.ts';
import type { Places } from '../system/places.ts';
import { linesOf } from './history.ts';

const SPEAKERS = { user: '**You:**', assistant: '**Jarvis:**', tool: 'Called' };

/** Copies all but the keys into a new folder that only the user can read, and gives its path. */
export async function exportData(
  places: Places,
  db: Db,
  conversations: Conversations,
): Promise<string> {
  const folder = await mkdtemp(join(places.home, `Jarvis export ${today()} `));
  for (const path of userFiles(places))
    await cp((await resolveLinks(path)).path, join(folder, basename(path)), {
      recursive: true,
    }).catch(unlessMissing);
  await db.backup(join(folder, basename(places.database)));
  await mkdir(join(folder, 'conversations'));
  for (const { id, at } of conversations.list(Infinity)) {
    const lines = conversations
      .latest(id, Infinity)
      .flatMap(linesOf)
      .map(({ speaker, text }) => `${SPEAKERS[speaker]} ${text}\n`);
    await writeFile(
      join(folder, 'conversations', `${today(new Date(at))} ${id}.md`),
      lines.join('\n'),
    );
  }
  return folder;
}

/** For good, once the database is closed. The models stay, and so does whatever a link leads to. */
export async function eraseData(places: Places): Promise<void> {
  for (const path of [
    ...userFiles(places),
    ...recordFiles(places),
    places.keys,
    autostartFile(places),
  ])
    await rm(path, { recursive: true, force: true });
}
