import { readFileSync, statSync } from 'node:fs';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { digestOf, sizeOf } from './download.ts';

const NAME = 'installed.json';
const Receipt = z.array(z.object({ name: z.string(), bytes: z.int(), sha256: z.string() }));

/** Records a model's files as installed. After a conversion they are no longer those of the catalogue. */
export async function writeReceipt(folder: string): Promise<void> {
  const receipt: z.infer<typeof Receipt> = [];
  for (const name of (await readdir(folder)).filter((other) => other !== NAME)) {
    const path = join(folder, name);
    receipt.push({ name, bytes: await sizeOf(path), sha256: await digestOf(path) });
  }
  await writeFile(join(folder, NAME), JSON.stringify(receipt));
}

/** Whether every file is there at its full length. Quick enough for each use. */
export function looksWhole(folder: string): boolean {
  try {
    return readReceipt(folder).every(
      ({ name, bytes }) => statSync(join(folder, name)).size === bytes,
    );
  } catch {
    return false;
  }
}

export async function isIntact(folder: string): Promise<boolean> {
  if (!looksWhole(folder)) return false;
  for (const { name, sha256 } of readReceipt(folder)) {
    if ((await digestOf(join(folder, name))) !== sha256) return false;
  }
  return true;
}

function readReceipt(folder: string): z.infer<typeof Receipt> {
  return Receipt.parse(JSON.parse(readFileSync(join(folder, NAME), 'utf8')));
}
