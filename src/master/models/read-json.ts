import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';

export function readJson<T>(folder: string, name: string, schema: z.ZodType<T>): T {
  return schema.parse(JSON.parse(readFileSync(join(folder, name), 'utf8')));
}
