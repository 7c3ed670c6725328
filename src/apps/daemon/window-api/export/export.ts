import { chmod, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import pLimit from 'p-limit';
import { today } from '../../../../services/memory/memory-files.ts';
import { isSecret } from '../../../../policy/rules/paths.ts';
import type { Territory } from '../../../../policy/territory.ts';
import { History } from '../../../../services/conversations/history.ts';
import { transcriptOf } from '../../../../services/conversations/transcript.ts';
import { Threads } from '../../../../store/threads.ts';
import { TurnRecords } from '../../../../store/turn-records.ts';
import { filesOf } from '../../../../store/damage.ts';
import type { Db } from '../../../../store/db.ts';
import { Journal } from '../../../../store/journal.ts';
import { userFiles } from '../../../../store/own-files.ts';
import { attempt } from '../../../../lib/errors.ts';
import { parseJsonFile } from '../../../../lib/files/json-file.ts';
import type { Redact } from '../../../../lib/secrets/keys.ts';
import { expandHome, isWithin, type Places } from '../../../../lib/places.ts';
import {
  secretsInKeyFile,
  secretsInSettings,
  secretsInTool,
} from '../../../../lib/secrets/configured-secrets.ts';
import { maskDatabase } from './database.ts';
import { copyItem, listItems, textOf, type Item, type Outcome } from './files.ts';
import type { DeclaredSkill } from '../../../../skills/declarations.ts';
import { hide, Mask } from '../../../../lib/secrets/mask.ts';
import { withoutKeys } from '../../../../lib/secrets/mcp-file.ts';
import { readmeOf } from './readme.ts';

const PRIVATE = { mode: 0o600 };

export interface ExportParts {
  places: Places;
  skills: readonly DeclaredSkill[];
  database: { db: Db };
  territory: () => Promise<Territory>;
  redact: Redact;
}

/** `edit` takes out the secrets that are known by their place in the file. */
interface Planned {
  item: Item;
  edit?: (text: string) => string;
}

/** Exports share one draft of the database, so that one which a crash left is replaced. */
const oneAtATime = pLimit(1);

/** Copies all but the keys into a new folder that only the user can read, and gives its path. */
export function exportData(parts: ExportParts): Promise<string> {
  return oneAtATime(async () => {
    const folder = await mkdtemp(join(parts.places.home, `Jarvis export ${today()} `));
    // It is masked beside the original, so that no key is in the export even for a moment.
    const draft = `${parts.places.database}.export`;
    const removeDraft = (): Promise<unknown> =>
      Promise.all(filesOf(draft).map((path) => rm(path, { force: true })));
    try {
      await removeDraft();
      await parts.database.db.backup(draft);
      const db = new Database(draft);
      await fill(folder, db, parts).finally(() => db.close());
      return folder;
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      throw error;
    } finally {
      await removeDraft();
    }
  });
}

async function fill(folder: string, db: Db, parts: ExportParts): Promise<void> {
  const { places } = parts;
  const [mask, territory] = [new Mask(parts.redact), await parts.territory()];
  const outcomes = new Map<string, Outcome>();
  for (const { item, edit } of await plan(parts, territory, new Journal(db), mask))
    outcomes.set(item.name, await copyItem(item, folder, mask, edit));

  db.pragma('synchronous = OFF');
  const maskedTables = await maskDatabase(db, {
    mask,
    isSecretFile: (path) =>
      isSecret(resolve(places.workspace, expandHome(path, places.home)), territory),
    alteredCopies: [...outcomes]
      .filter(([name, outcome]) => outcome !== 'whole' && isWithin(name, basename(places.undo)))
      .map(([name]) => basename(name)),
  });
  // Only the rows are written, and not the free pages with what those once held.
  const copy = join(folder, basename(places.database));
  db.prepare('VACUUM INTO ?').run(copy);
  await chmod(copy, PRIVATE.mode);

  await writeConversations(join(folder, 'conversations'), db);
  await writeFile(join(folder, 'README.md'), readmeOf(outcomes, maskedTables), PRIVATE);
}

/** Decides on each file, and teaches `mask` their secrets before anything that may repeat one is copied. */
async function plan(
  { places, skills }: ExportParts,
  territory: Territory,
  journal: Journal,
  mask: Mask,
): Promise<Planned[]> {
  const originals = new Map(
    journal
      .ofKinds('write')
      .flatMap((change) => (change.kind === 'write' ? [[change.earlier, change.path]] : [])),
  );
  const secretLists = skills.flatMap((skill) => skill.secretAddresses ?? []);
  const read = async (path: string): Promise<string> => (await textOf(path))?.text ?? '';
  mask.learn(secretsInKeyFile(await read(places.keys)));

  const planFile = async (item: Item, root: string): Promise<Planned> => {
    const leftOut = (reason: string): Planned => ({ item: { ...item, kind: 'left out', reason } });
    const original = root === places.undo ? originals.get(basename(item.name)) : undefined;
    // The gate counts all of the settings and the undo copies as secret, so for those only the name tells.
    const known = original !== undefined || root === places.workspace ? territory : { secrets: [] };
    if (isSecret(original ?? item.path, known) || isSecret(`/${item.name}`, { secrets: [] })) {
      mask.learn(secretsInKeyFile(await read(item.path)));
      return leftOut(original ? `it is a copy of ${original}` : 'it is a file for secrets');
    }
    if (root === places.mcp) {
      const text = await read(item.path);
      const file = attempt(() => parseJsonFile(text, item.path).value ?? {});
      // A comment may hold a key too, so a file that has any is written anew, without them.
      const isPlain = attempt((): unknown => JSON.parse(text.trim() || '{}')) !== undefined;
      const { masked, secrets } = withoutKeys(file);
      mask.learn(isPlain ? secrets : [...secrets, ...secretsInKeyFile(text)]);
      if (file === undefined)
        return leftOut("it isn't valid JSON, so its keys can't be told apart");
      return secrets.length > 0 || !isPlain
        ? { item, edit: () => `${JSON.stringify(masked, null, 2)}\n` }
        : { item };
    }
    if (root !== places.settings && root !== places.tools) return { item };
    const text = await read(item.path);
    const secrets =
      root === places.tools ? secretsInTool(text) : secretsInSettings(text, secretLists);
    mask.learn(secrets);
    return { item, edit: (current) => hide(current, secrets) };
  };

  const planned: Planned[] = [];
  for (const root of userFiles(places))
    for (const item of await listItems(root))
      planned.push(item.kind === 'file' ? await planFile(item, root) : { item });
  return planned;
}

async function writeConversations(folder: string, db: Db): Promise<void> {
  const history = new History({
    threads: new Threads(db),
    records: new TurnRecords(db),
    canUndo: () => false,
  });
  await mkdir(folder, { mode: 0o700 });
  for (const { id, at, title } of history.recent(Infinity)) {
    const text = transcriptOf(title, history.read(id, { count: Infinity })?.turns ?? [], 'Jarvis');
    await writeFile(join(folder, `${today(new Date(at))} ${id}.md`), text, PRIVATE);
  }
}
