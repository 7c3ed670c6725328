import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Problem } from '../lib/errors.ts';
import type { Places } from '../lib/places.ts';
import type { SkillDeclaration } from './declaration-api.ts';

export type DeclaredSkill = SkillDeclaration & { skill: string };

export const builtSkills = ({ app }: Pick<Places, 'app'>): string => join(app, 'dist', 'skills');

/** Loads `<skill>/declaration.js` from each folder of the built skills that has one. No tool is loaded. */
export async function loadDeclarations(places: Pick<Places, 'app'>): Promise<DeclaredSkill[]> {
  const folder = builtSkills(places);
  const fileOf = (skill: string): string => join(folder, skill, 'declaration.js');
  const skills = (await readdir(folder)).sort().filter((skill) => existsSync(fileOf(skill)));
  return Promise.all(
    skills.map(async (skill) => {
      const module = (await import(pathToFileURL(fileOf(skill)).href)) as {
        default?: SkillDeclaration;
      };
      if (!module.default)
        throw new Problem(`The declaration of the skill ${skill} has no default export.`);
      return { ...module.default, skill };
    }),
  );
}
