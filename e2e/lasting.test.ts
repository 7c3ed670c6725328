import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../soak/support/client.ts';
import { startBus } from '../test/support/bus.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { pagesOf, zeroPage } from '../test/support/damage.ts';
import { CONFIG, JARVIS, makeHome, WORKSPACE } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';
import { makeRepository } from '../test/support/projects.ts';
import { one, SCHEDULE } from '../test/support/schedules.ts';

const DATA = '.local/share/jarvis';

/** A home on a small disk that outlasts each Jarvis started on it. */
async function smallHome(env) {
  const home = makeHome({}, env);
  const script = 'mount -t tmpfs -o size=16m small "$HOME" && echo mounted >&2 && exec sleep 600';
  const holder = start(
    'unshare',
    ['--map-current-user', '--keep-caps', '--mount', 'sh', '-c', script],
    { env: home.env },
  );
  await expect.poll(() => holder.stderr).toContain('mounted');
  const { pid } = holder.child;
  const path = (name) => `/proc/${pid}/root${home.path(name)}`;
  return {
    path,
    fill: (name) =>
      expect(() => writeFileSync(path(name), Buffer.alloc(17 << 20))).toThrow('ENOSPC'),
    spawn: (...args) =>
      start(
        'nsenter',
        ['--target', String(pid), '--user', '--mount', '--preserve-credentials', JARVIS, ...args],
        { env: home.env },
      ),
  };
}

test('Jarvis starts on a full disk, and takes its reserve back when there is room', async () => {
  const claude = await startClaude('One.', 'Two.', 'Three.');
  const { path, fill, spawn } = await smallHome(claude.env);
  await spawn('ask', 'hi').done;
  fill('filler');
  expect(await spawn('ask', 'hi').done).toMatchObject({ code: 0, stdout: 'Two.\n' });
  expect(readdirSync(path(DATA))).not.toContain('assistant.reserve');
  rmSync(path('filler'));
  await spawn('ask', 'hi').done;
  expect(readdirSync(path(DATA))).toContain('assistant.reserve');
});

test("a reminder that rang on a full disk doesn't ring again after a kill", async () => {
  const [claude, bus] = [await startClaude(), await startBus()];
  const { path, fill, spawn } = await smallHome({ ...claude.env, ...bus.env });
  claude.add({ calls: [call('set_reminder', { text: 'Stretch', when: 'in 4 seconds' })] }, 'Set.');
  const first = spawn('daemon');
  await bus.reaches('idle');
  await (await connect(bus)).ask('go');
  fill('filler');
  await expect.poll(() => first.stderr).toContain('Reminder: Stretch');
  first.child.kill('SIGKILL');
  await first.done;
  rmSync(path('filler'));

  const second = spawn('daemon');
  await bus.reaches('idle');
  await (await connect(bus)).ask('set a timer for 1 second');
  await expect.poll(() => second.stderr).toContain('timer is done');
  expect(second.stderr).not.toContain('Stretch');
});

test('a damaged database waits for room on a full disk, and is then salvaged whole', async () => {
  const claude = await startClaude('Noted.');
  const { path, fill, spawn } = await smallHome(claude.env);
  const source = makeHome({}, claude.env);
  await source.ask('set a timer for 20 minutes');
  await source.ask('My ferry leaves from Oban.');
  zeroPage(
    source.places.database,
    pagesOf(source.places.database, 'messages_by_turn', 'leaf')[0].pageno,
  );
  const [database, damaged] = [
    path(`${DATA}/assistant.sqlite3`),
    readFileSync(source.places.database),
  ];
  await spawn('ask', 'what time is it').done;
  writeFileSync(database, damaged);
  rmSync(path(`${DATA}/assistant.reserve`));
  fill('filler');

  expect(await spawn('ask', 'timer status').done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/disk is (too )?full/),
  });
  expect(readFileSync(database).equals(damaged)).toBe(true);
  rmSync(path('filler'));
  expect(await spawn('ask', 'timer status').done).toMatchObject({
    stdout: expect.stringContaining('minutes'),
    stderr: expect.stringContaining('Nothing was lost'),
  });
  expect(readFileSync(database).includes('Oban')).toBe(true);
});

test('a home that is read-only is named, with the fix', async () => {
  const home = makeHome();
  const script = 'mount -t tmpfs -o ro small "$HOME" && exec "$0" ask "what time is it"';
  const mounted = start(
    'unshare',
    ['--map-current-user', '--keep-caps', '--mount', 'sh', '-c', script, JARVIS],
    { env: home.env },
  );
  expect((await mounted.done).stderr).toMatch(/is on a read-only disk.*XDG_DATA_HOME/);

  await home.ask('what time is it');
  chmodSync(home.places.data, 0o500);
  onTestFinished(() => chmodSync(home.places.data, 0o700));
  // Root may write anywhere, so it runs as an ordinary user.
  const asUser = start('unshare', ['--map-user=1000', JARVIS, 'ask', 'what time is it'], {
    env: home.env,
  });
  expect((await asUser.done).stderr).toMatch(/no permission.*chmod/);
});

test('the daily note follows a change of zone, and a phrase with an exception sets nothing', async () => {
  const [claude, bus] = [await startClaude(), await startBus()];
  const home = makeHome({ 'page.txt': 'A page.' }, { ...claude.env, ...bus.env });
  const moveTo = (zone) => {
    rmSync(home.path('localtime'), { force: true });
    symlinkSync(`/usr/share/zoneinfo/${zone}`, home.path('localtime'));
  };
  // These two never have the same date.
  moveTo('Pacific/Pago_Pago');
  home.spawn(['daemon'], { env: { TZ: `:${home.path('localtime')}` } });
  await bus.reaches('idle');
  const client = await connect(bus);
  await client.ask('what time is it');
  moveTo('Pacific/Kiritimati');
  const dateThere = () =>
    `${new Date().toLocaleDateString('sv', { timeZone: 'Pacific/Kiritimati' })}.md`;
  const before = dateThere();
  claude.add(
    { calls: [call('read_file', { path: '~/page.txt' })] },
    {
      calls: [
        call('remember', { text: 'The page is short.' }),
        call('set_alarm', { when: 'every day at 7 am except tomorrow' }),
      ],
    },
    'Done.',
  );
  await client.ask('go');
  expect([[before], [dateThere()]]).toContainEqual(home.list(`${WORKSPACE}/memory`));
  expect(claude.results().at(-1).content).toContain('Nothing was set');
});

test(
  "a routine is tried again when the model is back, and commits nothing of the user's",
  { timeout: 120_000 },
  async () => {
    const [claude, bus] = [await startClaude(), await startBus()];
    const home = makeHome(
      {
        [CONFIG]: 'projects: [~/app]',
        [SCHEDULE]: one(),
        'app/.kaizen/blueprints/tidy.md': 'Tidy.',
      },
      { ...claude.env, ...bus.env },
    );
    const git = await makeRepository(home, 'app');
    home.write('app/mine.txt', 'draft');
    await git('add', '.');
    await home.ask('what time is it');
    const db = new Database(home.places.database);
    db.prepare(`INSERT INTO routine_marks VALUES (?, 'tidy', '0 8 * * * Europe/Berlin', 0)`).run(
      home.path('app'),
    );
    db.close();
    claude.add(
      { status: 529, type: 'overloaded_error', headers: { 'x-should-retry': 'false' } },
      { calls: [call('write_file', { path: 'report.md', content: 'Report' })] },
      { calls: [call('git_add', { paths: ['.'] })] },
      { calls: [call('git_commit', { message: 'Tidy' })] },
      'Done.',
    );

    home.spawn(['daemon']);
    await expect.poll(() => claude.requests, { timeout: 100_000 }).toHaveLength(5);
    expect(await git('show', '--name-only', '--format=')).toMatch(/^report\.md\s*$/);
    expect(await git('status', '--short')).toMatch(/^A {2}mine\.txt\s*$/);
  },
);
