import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { listTools } from '../../src/apps/daemon/assemble.ts';
import { isInProfile, PROFILES } from '../../src/services/routines/profiles.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { openSettings, rolesOf } from '../../src/skills/declarations.ts';
import { makeHome, ROOT } from '../support/home.ts';
import { skills } from '../support/skills.ts';

async function skillTools() {
  const { registered } = await listTools(makeHome().env);
  return registered.filter(({ skill }) => skill !== 'harness');
}

/** In these places a string such as "undo" is a kind of record, a command or a message, and no tool. */
const OTHER_MEANING =
  /(\b(kind|type|what)(:| [!=]==)|\btype: z\.enum\(\[[^\]]*|\bcase|\bz\.literal\(|\.command\(|\bask\()\s*$/;

/** A name with an underscore counts anywhere in a string. An ordinary word counts when it is the whole string. */
function toolNamesIn(path, source, names) {
  const found = [];
  const visit = (node) => {
    if (ts.isLiteralTypeNode(node) || ts.isImportDeclaration(node)) return;
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isJsxText(node)) {
      const before = source.slice(0, node.getStart()).slice(-200);
      const isNamed = (name) =>
        name.includes('_') ? node.text.split(/\W/).includes(name) : node.text === name;
      if (!OTHER_MEANING.test(before))
        found.push(...names.filter(isNamed).map((name) => `${path}: ${name}`));
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true));
  return found;
}

test("no file in src/ holds the name of a skill's tool", async () => {
  const names = (await skillTools()).map(({ name }) => name);
  const found = globSync('src/**/*.{ts,tsx}', { cwd: ROOT }).flatMap((path) =>
    toolNamesIn(path, readFileSync(join(ROOT, path), 'utf8'), names),
  );
  expect(found).toEqual([]);
});

test('the search for tool names finds them in lists, comparisons and messages, and passes over other meanings', () => {
  const source = [
    "const listed = ['clock'];",
    "if (call.name === 'undo') throw new Error(`${what} failed. Call read_file.`);",
    "if (entry.kind === 'undo') say('I will remember the weather.');",
  ].join('\n');
  expect(toolNamesIn('a.ts', source, ['clock', 'undo', 'read_file', 'weather'])).toEqual([
    'a.ts: clock',
    'a.ts: undo',
    'a.ts: read_file',
  ]);
});

test('every tool that a declaration names belongs to that skill', async () => {
  const tools = await skillTools();
  const context = { settings: openSettings({ settings: '/nowhere' }, skills) };
  const strays = skills.flatMap(({ skill, intents = {}, roles = {}, smallModel }) =>
    [
      ...Object.values(intents).flatMap((intent) => intent.call({}, context)?.name ?? []),
      ...Object.values(roles),
      ...(smallModel?.tools ?? []),
      ...(smallModel?.examples ?? []).map(({ tool }) => tool),
    ].filter((name) => !tools.some((tool) => tool.name === name && tool.skill === skill)),
  );
  expect(strays).toEqual([]);
});

test("each routine's profile gets exactly these tools of the skills", async () => {
  const tools = await skillTools();
  const given = (profile) =>
    new Set(tools.filter((tool) => isInProfile(tool, profile)).map(({ name }) => name));
  const reading = 'read_file list_files search_files clock';
  const committing = `${reading} write_file edit_file move_file copy_file make_folder`;
  const briefing = `${reading} search_mail read_mail read_list memory_search list_reminders read_calendar weather web_search wiki_search hn_search fetch_page`;
  expect(Object.fromEntries([...PROFILES].map(([name, one]) => [name, given(one)]))).toEqual({
    'green-commit-only': new Set(committing.split(' ')),
    'blue-mail-triage': new Set(committing.split(' ')),
    'blue-briefing': new Set(briefing.split(' ')),
  });
});

test('a skill can add a key to a group of settings, but cannot take one that exists', () => {
  const inWeb = (key) => ({ web: z.strictObject({ [key]: z.int().default(3) }).prefault({}) });
  expect(settingsSchema([inWeb('tries')]).parse({}).web).toEqual({ allow_hosts: [], tries: 3 });
  expect(() => settingsSchema([inWeb('allow_hosts')])).toThrow(/declared twice/);
  expect(() => settingsSchema([{ permissions: z.string() }])).toThrow(/declared twice/);
});

test('two skills cannot have the same role', () => {
  const rival = { skill: 'rival', roles: { undoes: 'rewind' } };
  expect(() => rolesOf([...skills, rival])).toThrow(/undo and rival both have the role undoes/);
});
