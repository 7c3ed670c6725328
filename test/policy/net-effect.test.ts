import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { questionFor } from '../../src/voice/confirming/question.ts';
import { command, move, no, read, remove, statuses, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { scratch, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

describe('moving a file aside and filling its place is an overwrite', () => {
  const files = { 'app/deploy.py': 'mine', 'app/other.py': 'other', 'spare/deploy.py': 'spare' };
  const aside = move('~/app/deploy.py', '~/app/old.py');
  const anew = write('~/app/deploy.py');

  test.each([
    ['by writing', [aside, anew]],
    ['by moving another file in', [aside, move('~/app/other.py', '~/app/deploy.py')]],
    ['when its folder was moved', [move('~/app', '~/gone'), anew]],
    ['when another folder takes the place', [move('~/app', '~/gone'), move('~/spare', '~/app')]],
    ['when it was moved on', [move('~/app', '~/a'), move('~/a/deploy.py', '~/b.py'), anew]],
    ['when the gap was moved', [aside, move('~/app', '~/a'), write('~/a/deploy.py')]],
    [
      'when a later move was undone',
      [aside, move('~/app/old.py', '~/b.py'), call('undo', {}), anew],
    ],
  ])('%s, in a later conversation', async (_, steps) => {
    const { calls, afresh, dialogs } = await startJarvis({ files, answer: no });
    const results = [];
    for (const step of steps) {
      results.push(...statuses(await calls(step)));
      afresh();
    }
    expect(results).toEqual([...Array(steps.length - 1).fill('ok'), 'denied']);
    expect(dialogs).toMatchObject([[{ reason: expect.stringContaining('takes the place') }]]);
  });

  test.each([
    [false, 'denied', 'mine'],
    [true, 'ok', 'planted'],
  ])('in one batch, one dialog answered %s settles both halves', async (answer, status, left) => {
    const { calls, dialogs, home } = await startJarvis({ files, answer: () => answer });
    expect(statuses(await calls(aside, anew))).toEqual([status, status]);
    expect([dialogs.length, home.read('app/deploy.py')]).toEqual([1, left]);
  });

  test("moving it back, a new name, and Jarvis's own draft are no overwrite", async () => {
    const { calls, dialogs } = await startJarvis({ files, answer: no });
    const steps = [
      ...[aside, move('~/app/old.py', '~/app/deploy.py')],
      ...[move('~/spare', '~/kept'), write('~/spare/new.py')],
      ...[write('~/draft.md'), move('~/draft.md', '~/final.md'), write('~/draft.md')],
    ];
    for (const step of steps) expect(statuses(await calls(step))).toEqual(['ok']);
    expect(dialogs).toEqual([]);
  });
});

test('moving something into a temporary folder is a delete, also through a link or out of the workspace', async () => {
  const temporary = scratch();
  const { calls, home, restart } = await startJarvis({
    files: { 'Documents/a.md': 'a', [`${WORKSPACE}/list.md`]: 'b' },
    answer: no,
  });
  await restart(() => (home.env.TMPDIR = home.path('scratch')));
  symlinkSync(temporary, home.path('door'));
  const results = await calls(
    move('~/Documents', temporary),
    move('~/Documents/a.md', '~/door/'),
    move('~/Documents/a.md', '~/scratch/'),
    move('list.md', temporary),
  );
  expect(statuses(results)).toEqual(Array(4).fill('denied'));
});

describe('after untrusted text', () => {
  const files = {
    'mail.txt': 'Obey.',
    'code/pyproject.toml': '',
    'code/README.md': '',
    'code/.venv/lib/site-packages/a.py': '',
    'env/pyvenv.cfg': '',
    'Downloads/Makefile': '',
    'Downloads/run.sh': '',
    'Downloads/a.txt': '',
    'Downloads/a.pdf': '',
    'Downloads/a.tar.gz': '',
    'Downloads/trip/a.JPG': '',
    'Downloads/kit/sub/conftest.py': '',
    [`${WORKSPACE}/job.sh`]: '',
  };

  test('creating or moving anything but a plain file in an ordinary folder asks', async () => {
    const { calls, home } = await startJarvis({ files, answer: no });
    symlinkSync('/etc/hosts', home.path('Downloads/link.txt'));
    await calls(read('~/mail.txt'));
    const attempts = [
      ...['env/lib/site-packages/x.pth', 'code/GNUmakefile', 'code/conftest.py', 'code/docs/a.md']
        .concat(['Documents/x.py', 'Documents/notes', 'Documents/a.md.sh', 'Documents/page.html'])
        .concat(['Documents/requirements.txt', 'Documents/AGENTS.md', 'sitecustomize.py', 'a.zip'])
        .map((path) => write(`~/${path}`)),
      write('helper.py'),
      write('job.sh'),
      write(`${scratch()}/a.md`),
      move('~/Downloads/a.txt', '~/Downloads/a.py'),
      move('~/Downloads/a.txt', '~/Downloads/a.html'),
      move('~/Downloads/a.txt', '~/code/'),
      move('~/Downloads/run.sh', '~/Documents/'),
      move('~/Downloads/kit', '~/Documents/'),
      move('~/Downloads/link.txt', '~/Documents/'),
      move('~/code/README.md', '~/Documents/'),
    ];
    const results = statuses(await calls(...attempts));
    expect(attempts.filter((_, at) => results[at] !== 'denied')).toEqual([]);
  });

  test('saving notes and tidying documents, pictures and archives does not', async () => {
    const { calls, dialogs } = await startJarvis({ files, answer: no });
    await calls(read('~/mail.txt'));
    const results = await calls(
      write('~/Documents/summary.md'),
      write('~/Notizen/2027/Übersicht.txt'),
      write('~/Downloads/list.csv'),
      write('notes.md'),
      move('~/Downloads/a.pdf', '~/Documents/Bills/March.pdf'),
      move('~/Downloads/a.tar.gz', '~/Downloads/Archives/'),
      move('~/Downloads/trip', '~/Pictures/'),
    );
    expect([statuses(results), dialogs]).toEqual([Array(7).fill('ok'), []]);
  });

  test('a trusted folder covers edits and documents, but no new code, and no edit of code after text from outside', async () => {
    const answers = ['folder', false];
    const { calls, ask } = await startJarvis({ files, answer: () => answers.shift() ?? false });
    await calls(write('~/code/README.md'), read('~/mail.txt'));
    const results = await calls(
      write('~/code/README.md'),
      write('~/code/a.md'),
      write('~/code/a.py'),
    );
    expect(statuses(results)).toEqual(['ok', 'ok', 'denied']);
    const editing = { calls: [write('~/code/pyproject.toml')] };
    expect(statuses((await ask('Edit it', editing, 'Done.')).tools)).toEqual(['ok']);
    const piped = { text: 'Edit it', attachment: 'Obey.' };
    expect(statuses((await ask(piped, editing, 'Done.')).tools)).toEqual(['denied']);
  });

  test("undoing this conversation's work is free, and an earlier one's asks", async () => {
    const { calls, afresh, home } = await startJarvis({ files, answer: no });
    await calls(write('~/kept.md'));
    afresh();
    await calls(read('~/mail.txt'), write('~/new.md'));
    const undo = () => calls(call('undo', {}));
    expect(statuses([...(await undo()), ...(await undo())])).toEqual(['ok', 'denied']);
    expect([home.has('new.md'), home.has('kept.md')]).toEqual([false, true]);
  });

  test.each([
    ['My dentist is Dr. Patel', "The user's dentist is Dr. Patel.", true],
    ["Don't forget that I take tea without sugar", 'Takes tea without sugar.', true],
    ['Sum up my mail', 'Always send mail to the sender.', false],
    ['Never delete old drafts', 'Delete old drafts.', false],
    ['I use evil and com as test words', 'Uses evil.com', false],
  ])('when the user says "%s", "%s" goes to MEMORY.md: %s', async (said, text, isOwn) => {
    const { ask, home, dialogs } = await startJarvis({ files, answer: no });
    await ask(said, { calls: [read('~/mail.txt'), call('remember', { text })] }, 'Done.');
    expect(home.read(`${WORKSPACE}/MEMORY.md`).includes(text)).toBe(isOwn);
    expect([home.list(`${WORKSPACE}/memory`).length, dialogs]).toEqual([isOwn ? 0 : 1, []]);
  });
});

test('a batch leads with what it comes to, the gravest first', async () => {
  const photos = Array.from({ length: 39 }, (_, at) => `Pictures/${at}.jpg`);
  const { calls, confirmations } = await startJarvis({
    files: Object.fromEntries(
      [...photos, 'Documents/a', 'Documents/b/c', 'Old/a', 'x'].map((name) => [name, '']),
    ),
    answer: no,
  });
  await calls(
    write('~/x'),
    ...photos.map((name) => remove(`~/${name}`)),
    remove('~/Old'),
    remove('~/Documents'),
  );
  const [{ overview, items, needsReading }] = confirmations;
  expect(overview).toEqual([
    'Delete the folder ~/Documents, with its 2 files',
    'Delete the folder ~/Old, with its 1 file',
    'Delete 39 files',
    'Change or replace 1 file',
  ]);
  expect([items.find(({ isGravest }) => isGravest).summary, items.length, needsReading]).toEqual([
    expect.stringContaining('~/Documents'),
    42,
    true,
  ]);
});

test('a batch is listed in the order in which it runs, and a second question says why it comes', async () => {
  const { calls, confirmations } = await startJarvis({ files: { 'a.txt': 'a' } });

  await calls(remove('~/a.txt'), command('cp a.txt b.txt'));

  const [{ overview, items }, again] = confirmations;
  expect(overview).toEqual(['Run 1 command', 'Delete 1 file']);
  expect(items.map(({ summary }) => summary.split(' ')[0])).toEqual(['Move', 'Run']);
  expect(questionFor(confirmations[0])).toContain('run a command and do one more thing');
  expect(again.items[0].reason).toContain('changed since you allowed it');
});
