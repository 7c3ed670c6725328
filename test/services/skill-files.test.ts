import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSkills } from '../../src/services/workspace/skill-files.ts';
import { makeHome } from '../support/home.ts';

const skill = (description) => `---\ndescription: ${description}\n---\nSteps.`;

async function read(files, links = {}) {
  const home = makeHome(files);
  for (const [name, target] of Object.entries(links))
    symlinkSync(home.path(target), home.path(name));
  const { skills, problems } = await readSkills([home.path('skills'), home.path('missing')]);
  return {
    names: skills.map(({ name }) => name),
    problems: problems.map((text) => text.replaceAll(`${home.dir}/skills/`, '')).sort(),
  };
}

test('skills are found at any depth, in other skills and behind links, each once', async () => {
  const files = {
    'skills/README.md': 'My skills.',
    'skills/office/sheets/SKILL.md': skill('Sheets.'),
    'skills/office/sheets/charts/skill.md': skill('Charts.'),
    'skills/office/node_modules/x/SKILL.md': skill("A package's."),
    'skills/clone/.claude/skills/tea/SKILL.md': skill('Tea.'),
    'skills/copy/tea/SKILL.md': skill('Tea.'),
    'src/jam/SKILL.md': skill('Jam.'),
    'Downloads/stray/SKILL.md': skill('Not installed.'),
  };
  const links = {
    'skills/office/jam': 'src/jam',
    'skills/office/loop': 'skills',
    'skills/office/sheets/data': 'Downloads',
  };
  expect(await read(files, links)).toEqual({
    names: ['tea', 'jam', 'sheets', 'charts'],
    problems: [],
  });
});

test('whatever is skipped is named, with the reason', async () => {
  const files = {
    'skills/tea/SKILL.md': skill('Green.'),
    'skills/more/Tea/SKILL.md': skill('Black.'),
    'skills/empty/notes.txt': '',
    'skills/loose.md': skill('Loose.'),
    'skills/packed.skill': '',
    'skills/more/b/c/d/e/f/g/SKILL.md': skill('Deep.'),
  };
  expect(await read(files, { 'skills/gone': 'nowhere' })).toEqual({
    names: ['tea'],
    problems: [
      'empty has no SKILL.md, so it is not a skill.',
      'gone is a link that leads nowhere.',
      'loose.md is not loaded. Move it into a folder of its own, and name it SKILL.md.',
      'more/Tea/SKILL.md is not loaded, since tea/SKILL.md is also called tea. Give one another name.',
      "more/b/c/d/e/f/g is over 6 folders deep, so it wasn't searched for skills.",
      'packed.skill is an archive. Unpack it there.',
    ],
  });
});

test('a huge tree is searched only to the limit, nearest folders first', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 2001 }, (_, at) => [`skills/a/${at}/file`, '']),
  );
  expect(await read({ ...files, 'skills/z/SKILL.md': skill('Last.') })).toEqual({
    names: ['z'],
    problems: [expect.stringContaining('over 2000 folders')],
  });
});
