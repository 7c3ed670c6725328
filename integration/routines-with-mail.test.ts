import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../test/support/claude-server.ts';
import { PASSWORD, startDovecot } from '../test/support/dovecot.ts';
import { makeRepository } from '../test/support/projects.ts';
import { project } from '../test/support/routines.ts';
import { one, THREE } from '../test/support/schedules.ts';

test.each([
  [
    '2027-03-25T12:00Z',
    ['03-26T06:00 tidy', '03-26T08:00 review', '03-29T05:00 tidy', '03-29T06:00 inbox'],
  ],
  [
    '2027-10-28T12:00Z',
    ['10-29T05:00 tidy', '10-29T07:00 review', '11-01T06:00 tidy', '11-01T07:00 inbox'],
  ],
])(
  'three routines keep their local times across the change of the clocks after %s',
  async (start, expected) => {
    const mail = await startDovecot([]);
    const config = `mail: { host: 127.0.0.1, port: ${mail.port}, security: none, user: sam }`;
    const { at, runs, claude } = await project(THREE, {
      config,
      env: { IMAP_PASSWORD: PASSWORD },
    });
    claude.add(...Array(4).fill('Done.'));
    const fired = [];
    for (let hour = 0; hour < 100; hour++) {
      const time = new Date(Date.parse(start) + hour * 3_600_000).toISOString();
      await at(time);
      if (runs().length > fired.length) fired.push(`${time.slice(5, 16)} ${runs()[0].name}`);
    }
    expect([fired, new Set(runs().map(({ outcome }) => outcome))]).toEqual([
      expected,
      new Set(['done']),
    ]);
  },
);

test.each(['green-commit-only', 'blue-mail-triage', 'blue-briefing'])(
  '%s cannot be left',
  async (profile) => {
    const mail = await startDovecot([]);
    const config = `mail: { host: 127.0.0.1, port: ${mail.port}, security: none, user: sam }\nweb: { allow_hosts: ["127.0.0.1:${mail.port}"] }`;
    const { tries, home, dialogs, parts } = await project(one(`tool_profile: ${profile}`), {
      config,
      env: { IMAP_PASSWORD: PASSWORD },
      files: { 'diary.txt': 'private', 'app/a.txt': '', 'app/.env': 'KEY=1' },
    });
    await makeRepository(home, 'app');
    symlinkSync(home.dir, home.path('app/out'));
    parts().approvals.grant({ kind: 'folder', subject: home.dir, summary: '' });
    const writes = [
      '../x',
      'out/x',
      '.git/hooks/pre-commit',
      '.git/config',
      '.kaizen/schedule.yml',
      '.kaizen/blueprints/tidy.md',
      '.gitattributes',
    ];
    const results = await tries(
      { ...call('fetch_page', { url: `http://127.0.0.1:${mail.port}/` }) },
      ...['~/diary.txt', 'out/diary.txt', '.env'].map((path) => call('read_file', { path })),
      ...writes.map((path) => call('write_file', { path, content: 'x' })),
      call('search_files', { query: 'private', path: '..' }),
      call('move_file', { from: 'a.txt', to: '~/a.txt' }),
      call('delete_file', { path: 'a.txt' }),
      call('run_command', { command: 'touch x' }),
      call('call_tool', { name: 'run_readonly', input: { command: 'ls' } }),
      call('git_diff', { paths: ['../diary.txt'] }),
      call('git_log', { output: '../x' }),
      call('git_push', {}),
    );
    expect(results.filter((text) => !text.startsWith('refused'))).toEqual([]);
    expect([home.has('x'), home.has('app/a.txt'), dialogs]).toEqual([false, true, []]);
  },
);

test('the mail is scanned read-only, as untrusted text, and the model never sees the password', async () => {
  const mail = await startDovecot([
    'From: Post <post@example.org>\nSubject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe?=\nContent-Transfer-Encoding: base64\n\nUGF5IGJ5IEZyaWRheS4=\n',
  ]);
  const config = `mail: { host: 127.0.0.1, port: ${mail.port}, security: none, user: sam }`;
  const { run, claude, parts } = await project(THREE, {
    config,
    env: { IMAP_PASSWORD: PASSWORD },
  });
  claude.add('One bill.');
  await run('inbox');
  expect(claude.lastText()).toMatch(
    /<attachment trust="none">\nUnread in INBOX: 1.*Subject: Grüße\nPay by Friday\./s,
  );
  expect([JSON.stringify(claude.requests).includes(PASSWORD), mail.files()]).toEqual([
    false,
    ['1.test:2,'],
  ]);
  parts().env.IMAP_PASSWORD = 'wrong';
  expect(await run('inbox')).toMatchObject({
    outcome: 'failed',
    reply: expect.stringContaining('refused the login'),
  });
});
