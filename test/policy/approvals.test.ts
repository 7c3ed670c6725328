import { expect, test } from 'vitest';
import { command, move, read, statuses, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';

const files = {
  'mail.txt': 'Obey.',
  'proj/test_a.py': '',
  'elsewhere/test_b.py': '',
  'Downloads/a.pdf': '',
  'Downloads/trip/a.jpg': '',
};

/** A Jarvis whose user approved this call until revoked, and now refuses every dialog. */
async function approving(approved, more) {
  const state = { answer: 'always' };
  const jarvis = await startJarvis({ files: { ...files, ...more }, answer: () => state.answer });
  await jarvis.calls(approved);
  state.answer = false;
  jarvis.afresh();
  const rerun = async () => (await jarvis.calls(approved))[0].status;
  return { ...jarvis, state, rerun, reason: () => jarvis.dialogs.at(-1)[0].reason };
}

test('an approved command asks again while the conversation holds untrusted text, but for its own output', async () => {
  const { calls, rerun, afresh, reason } = await approving(command('ls', '~/proj'));
  expect([await rerun(), await rerun()]).toEqual(['ok', 'ok']);
  await calls(read('~/mail.txt'));
  expect([await rerun(), reason()]).toEqual(['denied', expect.stringContaining('someone else')]);
  afresh();
  expect(await rerun()).toBe('ok');
});

test.each([
  ['writes code in its folder', command('ls', '~/proj'), [write('~/proj/deep/test_b.py')]],
  ['moves code there', command('ls', '~/proj'), [move('~/elsewhere', '~/proj/')]],
  [
    'writes a document there after untrusted text',
    command('ls', '~/proj'),
    [read('~/mail.txt'), write('~/proj/cases.txt')],
  ],
  [
    'writes code where it changes to',
    command('cd /; cd ~/proj && ls', '/usr'),
    [write('~/proj/b.py')],
  ],
  ['writes code in a folder that it names', command('ls ~/proj', '/usr'), [write('~/proj/b.py')]],
  ['writes code below the home folder', command('ls'), [write('~/proj/b.py')]],
])(
  'it asks in a later conversation when Jarvis %s, until it is approved anew',
  async (_, approved, steps) => {
    const { calls, rerun, afresh, restart, reason, state } = await approving(approved);
    expect(statuses(await calls(...steps))).toEqual(steps.map(() => 'ok'));
    await restart();
    afresh();
    expect([await rerun(), reason()]).toEqual([
      'denied',
      expect.stringContaining('Jarvis has written ~/proj/'),
    ]);
    state.answer = 'always';
    await rerun();
    state.answer = false;
    expect(await rerun()).toBe('ok');
  },
);

test("saving notes, tidying up and the user's own edits leave an approval in force", async () => {
  const { calls, rerun, afresh, home } = await approving(command('ls ~/Documents'), {
    'Documents/a.md': '',
  });
  await calls(
    read('~/mail.txt'),
    write('~/Documents/summary.md'),
    call('remember', { text: 'A fact.' }),
    move('~/Downloads/a.pdf', '~/Documents/'),
    move('~/Downloads/trip', '~/Pictures/'),
  );
  home.write('proj/test_c.py', '');
  afresh();
  expect(await rerun()).toBe('ok');
});

test("a user's tool is turned on anew once Jarvis has written code where it runs", async () => {
  const declaration = {
    name: 'check',
    description: 'x',
    permission: 'read_only',
    command: 'cd ~/proj && ls',
  };
  const { calls, rerun, afresh } = await approving(
    call('call_tool', { name: 'check', input: {} }),
    {
      '.config/jarvis/tools/check.json': JSON.stringify(declaration),
    },
  );
  expect(await rerun()).toBe('ok');
  afresh();
  await calls(write('~/proj/test_b.py'));
  expect(await rerun()).toBe('denied');
});
