import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Problem } from '../lib/errors.ts';
import { builtSkills, type Places } from '../lib/places.ts';
import type { DirectCall } from '../protocol/requests.ts';
import { ToolRole, type ToolRoles } from '../protocol/roles.ts';
import type { ThingToTry } from '../protocol/window/welcome.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import type { SkillDeclaration } from './declaration-api.ts';

export type DeclaredSkill = SkillDeclaration & { skill: string };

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

/** Opens config.yaml with the skills' keys beside the core's. */
export function openSettings(
  places: Pick<Places, 'settings'>,
  skills: readonly DeclaredSkill[],
): SettingsFile {
  return new SettingsFile(
    places.settings,
    skills.map(({ settings = {} }) => settings),
  );
}

/** Gives the examples of each skill that has any. */
export function examplesOf(skills: readonly DeclaredSkill[]): Map<string, string[]> {
  return new Map(
    skills.flatMap(({ skill, intents = {} }) => {
      const examples = Object.values(intents).flatMap(({ example }) => example ?? []);
      return examples.length > 0 ? [[skill, examples]] : [];
    }),
  );
}

/** Gives the examples that an empty window suggests, with the best first. */
export function suggestionsOf(skills: readonly DeclaredSkill[]): string[] {
  return skills
    .flatMap(({ intents = {} }) => Object.values(intents))
    .flatMap(({ example, suggestionRank: rank }) =>
      example === undefined || rank === undefined ? [] : { example, rank },
    )
    .sort((a, b) => a.rank - b.rank)
    .map(({ example }) => example);
}

export function thingsToTryOf(skills: readonly DeclaredSkill[]): ThingToTry[] {
  return skills.flatMap(({ thingsToTry = [] }) => thingsToTry);
}

export function rolesOf(skills: readonly DeclaredSkill[]): ToolRoles {
  const all: ToolRoles = {};
  for (const role of ToolRole.options) {
    const [first, second] = skills.filter(({ roles }) => roles?.[role] !== undefined);
    if (first && second)
      throw new Problem(
        `The skills ${first.skill} and ${second.skill} both have the role ${role}.`,
      );
    all[role] = first?.roles?.[role];
  }
  return all;
}

/** Makes the call for a button or a command that needs the tool with this role. */
export function callByRole(
  roles: ToolRoles,
  role: ToolRole,
  input: DirectCall['input'] = {},
): DirectCall {
  const name = roles[role];
  if (name === undefined) throw new Problem(`No skill has a tool with the role ${role}.`);
  return { name, input };
}
