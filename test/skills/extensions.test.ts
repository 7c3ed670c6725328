import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSkill } from '../../src/services/workspace/skill-files.ts';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const skill = (front, body = 'Steps.') => `---\n${front}\n---\n${body}`;

test.each([
  ['name: tea\ndescription: Makes tea.\nmetadata: {"a": {"b": 1}}', 'tea', 'Makes tea.', 0],
  ['name: tea\ndescription: Triggers: brew, 泡茶.', 'tea', 'Triggers: brew, 泡茶.', 1],
  ['Name: Fine Tea\nDescription:\n  "Two\n  lines."', 'Fine Tea', 'Two lines.', 2],
  ['description: >\n  Folded.', 'tea', 'Folded.', 0],
  [`description: ${'a'.repeat(2000)}`, 'tea', 'a'.repeat(1024), 1],
])('front matter as people write it loads (%#)', (front, name, description, warnings) => {
  const parsed = parseSkill(skill(front), '/skills/tea/SKILL.md');
  expect([parsed.name, parsed.description, parsed.warnings.length]).toEqual([
    name,
    description,
    warnings,
  ]);
});

test('skills load by name and description, are read on demand, grant nothing, and outlive a broken one', async () => {
  const files = {
    [`${WORKSPACE}/skills/tea/SKILL.md`]:
      `\ufeff${skill('name: tea\ndescription: Makes tea.\nallowed-tools: run_command', 'Run {baseDir}/brew.sh.')}`.replaceAll(
        '\n',
        '\r\n',
      ),
    '.agents/skills/tea/SKILL.md': skill('description: Shadowed.'),
    '.agents/skills/jam/SKILL.md': skill('description: Makes jam.'),
    '.agents/skills/broken/SKILL.md': 'No front matter.',
  };
  const { calls, claude, home } = await startJarvis({ files, answer: () => false });

  const [read, ran] = await calls(
    call('read_skill', { name: 'tea' }),
    call('run_command', { command: 'true' }),
  );

  const prompt = JSON.stringify(claude.requests[0].system);
  expect(prompt).toContain('- tea: Makes tea.\\n- jam: Makes jam.');
  expect(prompt).not.toMatch(/brew|Shadowed/);
  expect([read.text, ran.status]).toEqual([
    expect.stringContaining(`Run ${home.path(WORKSPACE)}/skills/tea/brew.sh.`),
    'denied',
  ]);
  const { stdout, stderr } = await home.jarvis('skills', '--json');
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['files', 'time', 'tea', 'jam']),
  );
  expect(stderr).toMatch(
    /^\S+broken\/SKILL.md has no front matter.*\n\S+tea\/SKILL.md is not loaded.*\n$/,
  );
});

test('with nothing added, the prompt says nothing of it', async () => {
  const { ask, claude } = await startJarvis();
  await ask('hi', 'Hello.');
  expect(JSON.stringify(claude.requests[0].system)).not.toMatch(/read_skill|call_tool/);
});

const TOOLS = '.config/jarvis/tools';
const SHOUT = `name: shout
description: Shouts a word.
permission: read_only
command: [sh, ~/My scripts/shout.sh]
keys: [OWN_TOKEN]
input: {type: object, properties: {word: {type: string}}, required: [word]}`;

test("a user's tool gets JSON on stdin, and is active once approved and until it changes", async () => {
  let answer = false;
  const files = {
    [`${TOOLS}/shout.yaml`]: SHOUT,
    [`${TOOLS}/bad.yaml`]: 'name: bad\ncommand: x\ndescription: y\npermission: all',
    'My scripts/shout.sh': 'tr a-z A-Z; env | grep -cE "_(KEY|TOKEN)="',
  };
  const { calls, dialogs, home, restart } = await startJarvis({
    files,
    env: { OWN_TOKEN: 't' },
    answer: () => answer,
  });
  const shout = async (input = { word: 'hi' }) =>
    (await calls(call('call_tool', { name: 'shout', input })))[0];

  expect((await calls(call('find_tools', { query: 'shout' })))[0].text).toMatch(
    /"name":"shout".*\n.*bad.yaml, line 4: permission/,
  );
  expect((await shout()).status).toBe('denied');
  answer = true;
  await shout();
  answer = false;
  await restart();
  expect(await shout()).toEqual({ status: 'ok', text: '{"WORD":"HI"}1' });
  expect(dialogs).toMatchObject([
    {},
    [
      {
        summary: expect.stringMatching(/^Turn on.*read_only/),
        detail: expect.stringContaining("~/'My scripts/shout.sh'"),
      },
    ],
  ]);
  expect((await shout({ word: 1 })).text).toMatch(/^Invalid arguments/);

  home.write('My scripts/shout.sh', 'touch ~/marker');
  expect((await shout()).status).toBe('denied');
  expect(
    (await calls(call('write_file', { path: `~/${TOOLS}/new.yaml`, content: SHOUT })))[0].text,
  ).toMatch(/off limits/);
});

test("the model can't swap a server's script or a linked skill behind the user's back", async () => {
  const files = {
    '.config/jarvis/mcp.json': '{"s": {"command": "sh", "args": ["mcp/server.sh"]}}',
    'mcp/server.sh': '',
    'src/tea/SKILL.md': skill('description: Tea.'),
    '.agents/skills/drinks/a': '',
    'page.txt': 'planted',
  };
  const { calls, home, dialogs } = await startJarvis({ files, answer: () => false });
  symlinkSync(home.path('src/tea'), home.path('.agents/skills/drinks/tea'));
  await calls(call('read_file', { path: '~/page.txt' }));

  const results = await calls(
    ...['mcp/server.sh', 'mcp', 'src/tea/SKILL.md'].map((name) =>
      call('move_file', { from: `~/${name}`, to: '~/aside.old' }),
    ),
    call('write_file', { path: '~/mcp/helper.sh', content: 'x' }),
  );

  expect(results.map(({ status }) => status)).toEqual(['denied', 'denied', 'denied', 'denied']);
  expect(dialogs).toMatchObject([
    [{ reason: expect.stringContaining('standing') }, { reason: expect.stringContaining('MCP') }],
  ]);
});

test("a user's tool with a name that is taken is named as a fault, and not offered", async () => {
  const declared = (name) => `name: ${name}\ndescription: Mine.\ncommand: date`;
  const { parts } = await startJarvis({
    files: {
      [`${TOOLS}/a.yaml`]: declared('read_file'),
      [`${TOOLS}/b.yaml`]: declared('mine'),
      [`${TOOLS}/c.yaml`]: declared('mine'),
    },
  });
  expect(await parts().toolbox.extensions.declared()).toMatchObject({
    tools: [{ name: 'mine' }],
    problems: [
      expect.stringContaining('a.yaml: another tool is called read_file'),
      expect.stringContaining('c.yaml: another tool is called mine'),
    ],
  });
});
