import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { explain, unlessMissing } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';

const MAX_BYTES = 500_000;
const MAX_DESCRIPTION = 1024;
const PROPER_NAME = /^[a-z\d-]{1,64}$/;

export interface SkillFile {
  name: string;
  description: string;
  path: string;
  body: string;
  /** The file breaks these rules of the format, and loads all the same. */
  warnings: string[];
}

const Front = z.record(z.string(), z.unknown());

/** Reads the SKILL.md folders in these folders. A broken one is reported, and doesn't stop the others. */
export async function readSkills(
  folders: readonly string[],
): Promise<{ skills: SkillFile[]; problems: string[] }> {
  const skills: SkillFile[] = [];
  const problems: string[] = [];
  for (const folder of folders) {
    for (const name of (await readdir(folder).catch(() => [])).sort()) {
      try {
        const file = (await readdir(join(folder, name)).catch(unlessMissing))?.find((entry) =>
          /^skill\.md$/i.test(entry),
        );
        if (!file) continue;
        const path = join(folder, name, file);
        const skill = parseSkill((await readText(path, MAX_BYTES)) ?? '', path);
        if (!skills.some((other) => other.name === skill.name)) skills.push(skill);
      } catch (error) {
        problems.push(explain(error));
      }
    }
  }
  return { skills, problems };
}

export function parseSkill(text: string, path: string): SkillFile {
  const [, front, body = ''] = /^\s*--- *\n(.*?)\n--- *(?:\n(.*))?$/s.exec(text) ?? [];
  if (front === undefined)
    throw new Error(
      `${path} has no front matter. Start it with a name and a description between two --- lines.`,
    );
  const warnings: string[] = [];
  const fields = fieldsOf(front, warnings);
  const folder = basename(dirname(path));
  const name = (fields.get('name') ?? folder).slice(0, 64);
  const description = fields.get('description');
  if (!description) throw new Error(`${path} has no description in its front matter.`);
  if (!PROPER_NAME.test(name))
    warnings.push('its name should have only lower-case letters, digits and hyphens');
  if (name !== folder) warnings.push("its name is not its folder's");
  if (description.length > MAX_DESCRIPTION)
    warnings.push(`its description is cut at ${MAX_DESCRIPTION} characters`);
  return {
    name,
    description: description.slice(0, MAX_DESCRIPTION).toWellFormed(),
    path,
    body: body.replaceAll('{baseDir}', dirname(path)).trim(),
    warnings,
  };
}

function fieldsOf(front: string, warnings: string[]): Map<string, string> {
  let entries: [string, unknown][];
  try {
    entries = Object.entries(Front.parse(parse(front, { schema: 'failsafe', logLevel: 'error' })));
  } catch {
    // The usual cause is a colon in an unquoted description.
    warnings.push('its front matter is not valid YAML');
    entries = [...front.matchAll(/^(\w+): *(?:[>|]-?$)?(.*(?:\n +.*)*)/gm)].map(
      ([, key = '', value = '']) => [key, value.trim().replace(/^(["'])(.*)\1$/s, '$2')],
    );
  }
  return new Map(
    entries.flatMap(([key, value]) =>
      typeof value === 'string' && value.trim()
        ? [[key.toLowerCase(), value.replace(/\s+/g, ' ').trim()]]
        : [],
    ),
  );
}
