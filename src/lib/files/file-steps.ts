// A change to files is staged under temporary names, and then made by a few steps that are each
// quick. The last step commits the change, and until then all of it can be rolled back.
import { mkdir, open, readFile, rename, rmdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { Problem, unlessMissing } from '../errors.ts';
import { onDisk } from './raw-names.ts';
import { isThere, removeTree, sha256Of, syncFolder } from './trees.ts';

export const Step = z.discriminatedUnion('kind', [
  /** Renames to a name that is free. What is `discarded` is removed once the change is committed. */
  z.object({
    kind: z.literal('rename'),
    from: z.string(),
    to: z.string(),
    discarded: z.boolean().optional(),
  }),
  /** Renames over a file whose content has the hash `was`. It can only be the last step. */
  z.object({ kind: z.literal('replace'), from: z.string(), to: z.string(), was: z.string() }),
  /** Writes the content of `from` into the file itself. `backup` holds what was there. It can only be the last step. */
  z.object({ kind: z.literal('rewrite'), from: z.string(), to: z.string(), backup: z.string() }),
]);
export type Step = z.infer<typeof Step>;

export const FileWork = z.object({
  /** The change makes these folders, the outermost first. */
  folders: z.array(z.string()),
  /** These temporary files are removed whatever happens. */
  drafts: z.array(z.string()),
  /** These files stay only if the change is committed. */
  kept: z.array(z.string()),
  /** These folders are removed if the change leaves them empty, the innermost first. */
  emptied: z.array(z.string()),
  /** There are no steps until everything is staged. */
  steps: z.array(Step).optional(),
});
export type FileWork = z.infer<typeof FileWork>;

export async function makeFolders({ folders }: FileWork): Promise<void> {
  for (const folder of folders) await mkdir(onDisk(folder), { recursive: true });
}

export async function takeSteps(steps: readonly Step[]): Promise<void> {
  for (const { kind, from, to } of steps) {
    if (kind === 'rename' && (await isThere(to)))
      throw new Problem(`Something else is now at ${to}.`);
    await (kind === 'rewrite'
      ? overwrite(to, await readFile(onDisk(from)))
      : rename(onDisk(from), onDisk(to)));
  }
  for (const folder of new Set(steps.flatMap(({ from, to }) => [dirname(from), dirname(to)])))
    await syncFolder(folder);
}

/** Tells from the disk alone whether the last step was taken. */
export async function isCommitted({ steps, folders }: FileWork): Promise<boolean> {
  if (!steps) return false;
  const last = steps.at(-1);
  if (!last) return (await Promise.all(folders.map(isThere))).every(Boolean);
  if (last.kind === 'rewrite') {
    const [now, wanted] = await Promise.all([contentOf(last.to), contentOf(last.from)]);
    return now !== undefined && wanted?.equals(now) === true;
  }
  if (await isThere(last.from)) return false;
  if (last.kind === 'replace') return sha256Of((await contentOf(last.to)) ?? '') !== last.was;
  return (await Promise.all(steps.map(({ to }) => isThere(to)))).every(Boolean);
}

/** Reverses a change that was not committed. It is safe to cut this off and run it again. */
export async function rollBack(work: FileWork): Promise<void> {
  const { steps = [], drafts, kept, folders } = work;
  const last = steps.at(-1);
  if (last?.kind === 'rewrite') await restore(last);
  for (const step of steps.slice(0, -1).toReversed()) {
    if (!(await isThere(step.to))) continue;
    if (!(await isThere(step.from))) await rename(onDisk(step.to), onDisk(step.from));
    // The user has since put something in its place, and neither may be lost.
    else if (step.kind === 'rename' && step.discarded)
      await rename(onDisk(step.to), onDisk(`${step.from} (recovered ${Date.now()})`));
  }
  for (const path of [...drafts, ...kept]) await removeTree(path);
  for (const folder of folders.toReversed()) await rmdir(onDisk(folder)).catch(() => undefined);
}

/** Removes what a committed change no longer needs. */
export async function cleanUp(work: FileWork): Promise<void> {
  for (const path of [...discardedBy(work), ...work.drafts]) await removeTree(path);
  for (const folder of work.emptied) await rmdir(onDisk(folder)).catch(() => undefined);
}

export function discardedBy({ steps = [] }: FileWork): string[] {
  return steps.flatMap((step) => (step.kind === 'rename' && step.discarded ? step.to : []));
}

/** Tells whether temporary files may lie on a disk that isn't plugged in. */
export async function isOutOfReach(work: FileWork): Promise<boolean> {
  const places = [...work.drafts, ...discardedBy(work)]
    .map(dirname)
    .filter((folder) => ![...work.folders, ...work.emptied].includes(folder));
  return !(await Promise.all(places.map(isThere))).every(Boolean);
}

const contentOf = (path: string): Promise<Buffer | undefined> =>
  readFile(onDisk(path)).catch(unlessMissing);

/** It shortens the file last, so that putting the earlier content back needs no free space. */
async function overwrite(path: string, content: Buffer): Promise<void> {
  await using file = await open(onDisk(path), 'r+');
  await file.writeFile(content);
  await file.truncate(content.length);
  await file.sync();
}

/** Only a file that is a mix of the two contents is restored. Anything else is the user's own later work. */
async function restore({ from, to, backup }: Extract<Step, { kind: 'rewrite' }>): Promise<void> {
  const [now, before, wanted] = await Promise.all([to, backup, from].map(contentOf));
  if (!now || !before || !wanted || now.equals(before)) return;
  const isMix =
    now.length >= before.length &&
    now.every((byte, at) => byte === before[at] || byte === wanted[at]);
  if (isMix) await overwrite(to, before);
}
