import { basename, dirname } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { explain } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';
import { findSkills } from '../../settings/skill-folders.ts';

const MAX_BYTES = 500_000;
const MAX_DESCRIPTION = 1024;
/** A licence in a comment may come first. */
const FRONT_MATTER =
  /^\s*(?:<!--(?:(?!-->).)*-->\s*)?---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n(.*))?$/s;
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

/** Reads the skills in and below these folders. One that is skipped is reported, and doesn't stop the others. */
export async function readSkills(
  folders: readonly string[],
): Promise<{ skills: SkillFile[]; problems: string[] }> {
  const found = await Promise.all(folders.map(findSkills));
  const problems = found.flatMap((one) => one.problems);
  const byName = new Map<string, SkillFile>();
  for (const path of found.flatMap(({ files }) => files)) {
    try {
      const skill = parseSkill((await readText(path, MAX_BYTES)) ?? '', path);
      const first = byName.get(skill.name.toLowerCase());
      if (!first) byName.set(skill.name.toLowerCase(), skill);
      // A copy, or a link to the same file, loses nothing by being left out.
      else if (!isSameSkill(first, skill))
        problems.push(
          `${path} is not loaded, since ${first.path} is also called ${first.name}. Give one another name.`,
        );
    } catch (error) {
      problems.push(explain(error));
    }
  }
  return { skills: [...byName.values()], problems };
}

function isSameSkill(a: SkillFile, b: SkillFile): boolean {
  const bodyOf = ({ body, path }: SkillFile): string => body.replaceAll(dirname(path), '');
  return a.description === b.description && bodyOf(a) === bodyOf(b);
}

/** Says how each skill that loaded bends the format. */
export function warningsOf(skills: readonly SkillFile[]): string[] {
  return skills.flatMap(({ path, warnings }) =>
    warnings.length > 0 ? `${path} loads, but ${warnings.join(', and ')}.` : [],
  );
}

export function parseSkill(text: string, path: string): SkillFile {
  const [, front, body = ''] = FRONT_MATTER.exec(text) ?? [];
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
    body: body.replace(/\{baseDir\}|\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(path)).trim(),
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
