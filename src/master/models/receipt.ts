import { readFileSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import type { CatalogueEntry, ModelFile } from '../../settings/catalogue/entry.ts';
import { digestOf, sizeOf } from './download.ts';

const NAME = 'installed.json';
const Receipt = z.array(z.object({ name: z.string(), bytes: z.int(), sha256: z.string() }));
type Receipt = z.infer<typeof Receipt>;

/** Records a model's files as installed. After a conversion they are no longer those of the catalogue. */
export async function writeReceipt(folder: string, except: string[] = []): Promise<void> {
  const names = (await readdir(folder)).filter((name) => name !== NAME && !except.includes(name));
  await record(folder, [], names);
}

/** The other files keep their checksums, so that damage to them can still be found. */
export async function addToReceipt(folder: string, name: string): Promise<void> {
  await record(folder, readReceipt(folder), [name]);
}

/** Tells whether every recorded file is there at its full length. It is quick enough for each use. */
export function looksWhole(folder: string): boolean {
  try {
    return readReceipt(folder).every(
      ({ name, bytes }) => statSync(join(folder, name)).size === bytes,
    );
  } catch {
    return false;
  }
}

/** Lists the files that the catalogue has gained since the model in `folder` was installed. */
export function missingFiles({ files }: CatalogueEntry, folder: string): ModelFile[] {
  const recorded = readReceipt(folder).map(({ name }) => name);
  return files.filter(
    ({ name, onlyForConversion }) => !onlyForConversion && !recorded.includes(name),
  );
}

/** Reads every recorded file to compare its checksum. */
export async function isIntact(folder: string): Promise<boolean> {
  if (!looksWhole(folder)) return false;
  for (const { name, sha256 } of readReceipt(folder)) {
    if ((await digestOf(join(folder, name))) !== sha256) return false;
  }
  return true;
}

async function record(folder: string, earlier: Receipt, names: string[]): Promise<void> {
  const receipt = [...earlier];
  for (const name of names) {
    const path = join(folder, name);
    receipt.push({ name, bytes: await sizeOf(path), sha256: await digestOf(path) });
  }
  await writeAtomically(join(folder, NAME), JSON.stringify(receipt));
}

function readReceipt(folder: string): Receipt {
  return Receipt.parse(JSON.parse(readFileSync(join(folder, NAME), 'utf8')));
}
