// Each function here gives one way of changing files, as a part that is first staged and then made by its steps.
import type { Stats } from 'node:fs';
import { access, constants, open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { draftBeside } from './atomic-write.ts';
import { copyAttributes, copyTree } from './copy.ts';
import { codeOf, Problem } from '../errors.ts';
import type { Step } from './file-steps.ts';
import { onDisk } from './raw-names.ts';
import { checkMovable, checkRemovable, isThere, sha256Of, signatureOf, statsAt } from './trees.ts';

export interface Part {
  folders?: string[];
  drafts?: string[];
  kept?: string[];
  emptied?: string[];
  /** Does the slow work under the temporary names, and gives the steps that are left. */
  stage?: () => Promise<Step[]>;
}

type Content = string | Uint8Array;

/** Lists the folders that are missing on the way to this one. */
export async function missingFolders(folder: string): Promise<string[]> {
  return (await isThere(folder)) ? [] : [...(await missingFolders(dirname(folder))), folder];
}

export async function writeNew(path: string, content: Content, mode?: number): Promise<void> {
  await using file = await open(onDisk(path), 'wx', mode);
  await file.writeFile(content);
  await file.sync();
}

export function creating(path: string, content: Content): Part {
  const draft = draftBeside(path);
  return {
    drafts: [draft],
    async stage() {
      await writeNew(draft, content);
      return [{ kind: 'rename', from: draft, to: path }];
    },
  };
}

/** `spare` is a folder of Jarvis's own, for when the file must be rewritten in place. */
export function replacing(path: string, before: Buffer, content: Content, spare: string): Part {
  const [draft, wanted, backup] = [path, join(spare, 'x'), join(spare, 'x')].map(draftBeside) as [
    string,
    string,
    string,
  ];
  return {
    drafts: [draft, wanted, backup],
    async stage() {
      if (await stageReplacement(path, draft, content))
        return [{ kind: 'replace', from: draft, to: path, was: sha256Of(before) }];
      await access(onDisk(path), constants.W_OK);
      await Promise.all([writeNew(wanted, content, 0o600), writeNew(backup, before, 0o600)]);
      return [{ kind: 'rewrite', from: wanted, to: path, backup }];
    },
  };
}

/** Gives whether the draft can take the file's place with nothing lost: no other name, owner or attribute. */
async function stageReplacement(path: string, draft: string, content: Content): Promise<boolean> {
  const original = await statsAt(path);
  const mayAdd = await access(onDisk(dirname(path)), constants.W_OK).then(
    () => true,
    () => false,
  );
  if (original?.nlink !== 1 || !mayAdd) return false;
  await writeNew(draft, content, 0o600);
  const copied = await copyAttributes(path, draft).then(
    () => true,
    () => false,
  );
  const twin = await statsAt(draft);
  return (
    copied &&
    (['uid', 'gid', 'mode'] satisfies (keyof Stats)[]).every(
      (field) => twin?.[field] === original[field],
    )
  );
}

/** `onStaged` is told the copy's signature. */
export function copying(
  from: string,
  to: string,
  signal: AbortSignal,
  onStaged: (signature: string) => void,
): Part {
  const draft = draftBeside(to);
  return {
    drafts: [draft],
    async stage() {
      await copyTree(from, draft, signal);
      onStaged(await signatureOf(draft));
      return [{ kind: 'rename', from: draft, to }];
    },
  };
}

/** Across disks, the original is only set aside under another name until its copy is in place. */
export function moving(from: string, to: string, signal?: AbortSignal): Part {
  const [draft, aside] = [draftBeside(to), draftBeside(from)];
  return {
    drafts: [draft],
    async stage() {
      await access(onDisk(dirname(from)), constants.W_OK);
      // A rename fails between two mounts even of one disk, and only trying shows that.
      const crosses = await rename(onDisk(aside), onDisk(draft)).then(
        () => false,
        (error: unknown) => codeOf(error) === 'EXDEV',
      );
      if (!crosses) {
        if (dirname(from) !== dirname(to)) await checkMovable(from);
        return [{ kind: 'rename', from, to }];
      }
      await checkRemovable(from);
      const signature = await signatureOf(from);
      await copyTree(from, draft, signal);
      if ((await signatureOf(from)) !== signature)
        throw new Problem(
          `${from} changed while it was being copied, so it was not moved. Try again.`,
        );
      return [
        { kind: 'rename', from, to: aside, discarded: true },
        { kind: 'rename', from: draft, to },
      ];
    },
  };
}
