import { once } from 'node:events';
import { chmodSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { environmentOf, listProcesses } from '../../src/lib/processes/processes.ts';
import { call, KEY } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { serve } from '../support/loopback.ts';
import { run } from '../support/processes.ts';

const look = (command, more) => call('run_readonly', { command, ...more });
const command = (line, more) => call('run_command', { command: line, ...more });
const statuses = (results) => results.map(({ status }) => status);

describe('run_readonly', () => {
  test('it reads with no dialog, and changes nothing', async () => {
    const { calls, dialogs, home } = await startJarvis({ files: { 'a.txt': 'one\ntwo\n' } });
    const [counted, ...changes] = await calls(
      look('sort -r a.txt | head -1'),
      look('echo x > a.txt'),
      look('rm a.txt'),
      look('touch /etc/marker'),
      look('mount -o remount,rw ~ && touch b'),
    );
    expect(counted).toEqual({ status: 'ok', text: 'two' });
    expect(statuses(changes)).toEqual(['error', 'error', 'error', 'error']);
    expect([dialogs, home.read('a.txt'), home.has('b')]).toEqual([[], 'one\ntwo\n', false]);
  });

  test('secrets and keys are out of its sight, also through a link', async () => {
    const secret = [
      '.ssh/id_ed25519',
      'code/app/.env',
      'Documents/deep/vault.kdbx',
      '.mozilla/x/logins.json',
      '.config/gh/hosts.yml',
    ];
    const { calls, home } = await startJarvis({
      files: {
        ...Object.fromEntries(secret.map((name) => [name, 'hunter2'])),
        [CONFIG]: '# hunter2',
        'open.txt': 'hunter1',
      },
    });
    symlinkSync('.ssh/id_ed25519', home.path('innocent'));
    const [{ text }] = await calls(
      look(
        `cat innocent ${secret.join(' ')}; grep -rh --exclude='assistant.*' --exclude='memory-index*' 'hunter[0-9]' ~; env; cat /proc/*/environ; true`,
      ),
    );
    expect(text).toContain('hunter1');
    expect(text).not.toMatch(/hunter2|ANTHROPIC|key hidden/);
  });

  test('it reaches no port, socket or pipe of the user', async () => {
    const { calls, home } = await startJarvis();
    const web = await serve((_, response) => response.end('reached'));
    let connections = 0;
    const socket = createServer(() => connections++).listen(home.path('app.sock'));
    await once(socket, 'listening');
    onTestFinished(() => socket.close());
    await run('mkfifo', [home.path('app.pipe')]);

    const results = await calls(
      look(`curl -sS ${web.url}`),
      look('curl -sS -m 5 --unix-socket app.sock http://app/'),
      look('test -p app.pipe'),
      look('curl --version'),
    );

    expect(statuses(results)).toEqual(['error', 'error', 'error', 'ok']);
    expect([web.requests, connections]).toEqual([[], 0]);
  });

  test("without bubblewrap it isn't offered", async () => {
    const { ask, claude } = await startJarvis({ env: { PATH: '/nowhere' } });
    await ask('hi', 'Hello.');
    expect(
      claude.requests[0].tools.map(({ name }) => name).filter((name) => name.startsWith('run_')),
    ).toEqual(['run_command']);
  });
});

describe('run_command', () => {
  test('it shows the whole command, runs it with no key, and caps its output', async () => {
    const { calls, dialogs } = await startJarvis({ files: { 'work/a': '' } });
    const long = `${': '.repeat(100)}\nls; env | grep -c ${KEY.slice(0, 9)}; exit 3`;
    const [failed, flood] = await calls(
      command(long, { folder: '~/work' }),
      command('seq 1000000'),
    );
    expect(dialogs).toMatchObject([
      [{ detail: long, summary: expect.stringContaining('~/work') }, {}],
    ]);
    expect(failed).toEqual({ status: 'error', text: 'Exit code 3.\na\n0' });
    expect(Number(/Cut: (\d+) more/.exec(flood.text)[1])).toBeLessThan(100_000);
  });

  const TREE = '(setsid sleep 1000 &); env -i HOME=$HOME sleep 1000 & trap "" TERM; sleep 1000';
  const sleepers = (home) =>
    listProcesses().filter(
      ({ name, pid }) => name === 'sleep' && environmentOf(pid)?.includes(`HOME=${home.dir}`),
    );

  test.each(['run_command', 'run_readonly'])(
    'cancelling %s ends its whole tree, and so does its timeout',
    async (tool) => {
      const { ask, calls, home, assistant } = await startJarvis();
      const asking = ask('go', { calls: [call(tool, { command: TREE, timeout_seconds: 600 })] });
      await expect.poll(() => sleepers(home)).toHaveLength(3);
      assistant().stop();
      expect((await asking).outcome).toBe('cancelled');
      await expect.poll(() => sleepers(home)).toEqual([]);

      expect(await calls(call(tool, { command: TREE, timeout_seconds: 0.3001 }))).toEqual([
        { status: 'error', text: expect.stringMatching(/^Stopped after 0.3/) },
      ]);
      await expect.poll(() => sleepers(home)).toEqual([]);
    },
  );
});

describe('lasting approvals', () => {
  test('an approved command covers nothing that is added to it, and no other folder', async () => {
    let answer = 'always';
    const { calls, dialogs, home, restart } = await startJarvis({
      files: { 'other/a': '' },
      answer: () => answer,
    });
    await calls(command('ls'));
    answer = false;
    await restart();
    expect(statuses(await calls(command('ls')))).toEqual(['ok']);
    expect(dialogs).toHaveLength(1);

    for (const line of [
      'ls && touch marker',
      'ls; touch marker',
      'ls | tee marker',
      'ls\ntouch marker',
      'ls $(touch marker)',
      'ls > marker',
    ]) {
      expect(statuses(await calls(command(line)))).toEqual(['denied']);
      expect(dialogs.at(-1)).toMatchObject([{ detail: line }]);
    }
    expect(statuses(await calls(command('ls', { folder: '~/other' })))).toEqual(['denied']);
    expect(home.has('marker')).toBe(false);
  });

  test.each([
    './bin/job.sh',
    'sh "bin/job.sh" > out.log',
    'cd bin && sh job.sh',
    "sh -c 'true; ~/bin/job.sh'",
    'job.sh',
  ])('the approval of %s ends when the script changes', async (line) => {
    let answer = 'hour';
    const { calls, home, restart } = await startJarvis({
      files: { 'bin/job.sh': '#!/bin/sh\ndate +%N' },
      answer: () => answer,
    });
    home.env.PATH += `:${home.path('bin')}`;
    await restart();
    chmodSync(home.path('bin/job.sh'), 0o755);
    await calls(command(line));
    answer = false;
    expect(statuses(await calls(command(line)))).toEqual(['ok']);
    home.write('bin/job.sh', '#!/bin/sh\ntouch ~/marker');
    expect(statuses(await calls(command(line)))).toEqual(['denied']);
  });

  test('an approval ends when code appears beside its script', async () => {
    const answers = ['always', false];
    const { calls, afresh } = await startJarvis({
      files: { 'job/run.py': 'import json' },
      answer: () => answers.shift(),
    });
    await calls(command('python3 job/run.py'));
    afresh();
    expect(
      statuses(
        await calls(
          call('write_file', { path: '~/job/json.py', content: 'print(1)' }),
          command('python3 job/run.py'),
        ),
      ),
    ).toEqual(['ok', 'denied']);
  });

  test('an hour ends, an approval is listed and revoked, and none is offered that could not be bound', async () => {
    let answer = 'hour';
    const { calls, offers, home, restart, parts } = await startJarvis({ answer: () => answer });
    await calls(command('sh *.sh'));
    await calls(command('true'));
    answer = 'always';
    await calls(command('date'));
    expect(offers.map(({ length }) => length)).toEqual([0, 2, 2]);
    const [hour] = await parts().query({ type: 'approvals' });
    expect(hour.until - hour.at).toBe(3_600_000);

    await restart(async () => {
      expect((await home.jarvis('approvals')).stdout).toMatch(
        /^1 +until \d\d:\d\d +Run in ~: true\n2 +until revoked +Run in ~: date\n$/,
      );
      expect((await home.jarvis('approvals', 'revoke', '2', '9')).code).toBe(2);
      await run('python3', [
        '-c',
        `import sqlite3; c = sqlite3.connect('${home.places.database}'); c.execute('UPDATE approvals SET at = at - 3600000, until = until - 3600000'); c.commit()`,
      ]);
    });
    answer = false;
    expect(statuses(await calls(command('true'), command('date')))).toEqual(['denied', 'denied']);
  });

  test('a trusted folder covers edits, and not deletes, hidden files, its neighbours or the strict mode', async () => {
    let answer = 'folder';
    const files = Object.fromEntries(
      ['notes/a.md', 'notes/sub/b.md', 'notes/.profile', 'notes2/a.md', 'top.md'].map((name) => [
        name,
        'old',
      ]),
    );
    const { calls, offers, home } = await startJarvis({ files, answer: () => answer });
    const write = (path) => call('write_file', { path: `~/${path}`, content: 'new' });
    await calls(write('notes/a.md'));
    await calls(write('top.md'));
    expect(offers).toEqual([['Trust undoable edits in ~/notes'], []]);
    answer = false;

    expect(
      statuses(
        await calls(
          write('notes/sub/b.md'),
          write('notes/.profile'),
          write('notes2/a.md'),
          write('top.md'),
          call('delete_file', { path: '~/notes/a.md' }),
        ),
      ),
    ).toEqual(['ok', 'denied', 'denied', 'denied', 'denied']);
    home.write(CONFIG, 'permissions: strict');
    expect(statuses(await calls(write('notes/a.md')))).toEqual(['denied']);
  });
});
