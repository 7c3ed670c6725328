import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { one, SCHEDULE, THREE } from '../test/support/schedules.ts';

test('validate tells every fault at once with its line, and a broken routine leaves the others', async () => {
  const home = makeHome({
    [SCHEDULE]:
      'version: 1\nagents:\n  good:\n    cadence: Daily\n  bad:\n    cadence: hourly\n    cron: "* *"\n    tool_profile: root\n    budget: 0\n    harness: 1\n    colour: red\n  lost:\n    lane: blue\n',
  });
  const { code, stdout } = await home.jarvis('validate', '--target', 'app', '--json');
  expect([
    code,
    JSON.parse(stdout).errors.map(({ line, key }) => `${line} ${key.slice(7)}`),
  ]).toEqual([
    3,
    [
      '6 bad.cadence',
      '7 bad.cron',
      '8 bad.tool_profile',
      '9 bad.budget',
      '10 bad.harness',
      '11 bad.colour',
      '12 lost.cadence',
      '13 lost.lane',
    ],
  ]);
  expect(
    JSON.parse((await home.jarvis('routines', 'list', '--target', 'app', '--json')).stdout),
  ).toMatchObject([{ name: 'good', cron: '0 8 * * *' }]);
  expect(await home.jarvis('routines', 'run', 'bad', '--target', 'app')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('no such profile'),
  });
});

test.each([
  [`\uFEFF${THREE.replace('"1"', '1').replaceAll('\n', '\r\n')}`, 0, ''],
  [one(), 3, 'agents.tidy.lane: --strict requires it'],
  [one('enabled: false'), 0, ''],
  [THREE.replace('harness: 0', 'harness: 2'), 3, 'line 3: harness'],
  [`agents: ${'['.repeat(50_000)}`, 3, 'nested'],
  [`#${'x'.repeat(70_000)}`, 3, 'over the limit'],
  [
    `a: &a [x, x]\n${[...'bcdefghijk'].map((name, at) => `${name}: &${name} [${Array(9).fill(`*${'abcdefghij'[at]}`)}]`).join('\n')}`,
    3,
    'alias',
  ],
])('validate --strict on case %#', async (text, code, said) => {
  expect(
    await makeHome({ [SCHEDULE]: text }).jarvis('validate', '--strict', '--target', 'app'),
  ).toMatchObject({ code, stderr: expect.stringContaining(said) });
});

test("a task file takes its routine's profile and budget, or else green-commit-only and none", async () => {
  const claude = await startClaude('Done.');
  const task = (agent) =>
    JSON.stringify({
      agent,
      title: 'Sweep',
      description: 'The floor.',
      target_repo: 'app',
      tool_profile: 'blue-briefing',
    });
  const home = makeHome(
    { [SCHEDULE]: one('budget: 10'), 'known.json': task('tidy'), 'other.json': task('nobody') },
    claude.env,
  );
  const run = async (file) =>
    JSON.parse((await home.jarvis('routines', 'run', '--task-file', file, '--json')).stdout);
  expect([await run('known.json'), await run('other.json')]).toMatchObject([
    { outcome: 'budget' },
    { outcome: 'done', profile: 'green-commit-only' },
  ]);
  expect(claude.lastText()).toContain('Sweep\n\nThe floor.');
});

test('projects are attached in the settings, and the bus runs nothing in a folder that is not', async () => {
  const [bus, claude] = [await startBus(), await startClaude('Tidy.')];
  const home = makeHome(
    {
      [CONFIG]: '# mine\ncues: false\n',
      [SCHEDULE]: one(),
      'app/.kaizen/blueprints/tidy.md': 'Tidy up.',
    },
    { ...bus.env, ...claude.env },
  );
  home.spawn(['daemon']);
  await bus.reaches('idle');
  const run = () => home.jarvis('routines', 'run', 'tidy', '--target', 'app');
  expect(await run()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not one of your project folders'),
  });
  await home.jarvis('projects', 'add', 'app');
  expect(await run()).toMatchObject({ code: 0, stdout: 'Tidy.\n' });
  await home.jarvis('projects', 'remove', 'app/');
  expect(home.read(CONFIG)).toBe('# mine\ncues: false\n');
});
