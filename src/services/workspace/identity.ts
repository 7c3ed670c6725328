import { join } from 'node:path';
import { readText } from '../../lib/files/read-start.ts';

const DEFAULT_NAME = 'Jarvis';
const MAX_BYTES = 100_000;

/** Reads the name in IDENTITY.md, whose label may be bold and in any case. A placeholder doesn't count as a name. */
export async function readName(workspace: string): Promise<string> {
  const identity = await readText(join(workspace, 'IDENTITY.md'), MAX_BYTES).catch(() => '');
  const name = /^[\s*_-]*name[*_]*:[*_ \t]*(\p{L}[\p{L}\p{M}' -]{1,30})/imu.exec(
    identity ?? '',
  )?.[1];
  return name?.split(' - ')[0]?.trim() ?? DEFAULT_NAME;
}
