import {
  chmodSync,
  chownSync,
  linkSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { earlierContent, undoCopyOf } from '../../src/store/undo-copy.ts';
import { diskWithTrash } from '../../src/lib/files/trash.ts';
import { move, no, read, remove, statuses, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { run } from '../support/processes.ts';

const TRASH = '.local/share/Trash';
const copy = (from, to) => call('copy_file', { from, to });
const python = (code, path) =>
  run('python3', ['-c', `import os, sys; path = sys.argv[1]; ${code}`, path]);
const setAttribute = (path) => python("os.setxattr(path, 'user.tag', b'red')", path);
const attributeOf = (path) => python("print(os.getxattr(path, 'user.tag').decode())", path);

function otherDisk(home) {
  const folder = mkdtempSync('/dev/shm/jarvis-test-');
  onTestFinished(() =>
    run('chmod', ['-R', 'u+w', folder]).then(() => rmSync(folder, { recursive: true })),
  );
  expect(statSync(folder).dev).not.toBe(statSync(home.dir).dev);
  return folder;
}

describe('a move to another disk', () => {
  test('keeps links, holes, times, pipes and read-only folders, and so does its undo', async () => {
    const { calls, direct, home } = await startJarvis({
      files: { 'p/a': 'a', 'p/hole': '', 'p/locked/b': 'b' },
    });
    const other = otherDisk(home);
    linkSync(home.path('p/a'), home.path('p/twin'));
    symlinkSync('a', home.path('p/link'));
    truncateSync(home.path('p/hole'), 1e9);
    await run('mkfifo', [home.path('p/pipe')]);
    chmodSync(home.path('p/locked'), 0o555);
    const looks = (top) => {
      const [a, hole, locked, pipe] = ['a', 'hole', 'locked', 'pipe'].map((name) =>
        statSync(join(top, name)),
      );
      return [
        a.nlink,
        a.mtimeMs,
        hole.size,
        hole.blocks,
        locked.mode,
        pipe.isFIFO(),
        readlinkSync(join(top, 'link')),
        readdirSync(join(top, 'locked')),
      ];
    };
    const before = looks(home.path('p'));

    expect(statuses(await calls(move('~/p', other)))).toEqual(['ok']);
    expect([
      looks(join(other, 'p')),
      readdirSync(other),
      home.list('.').filter((name) => /^p$|tmp$/.test(name)),
    ]).toEqual([before, ['p'], []]);
    expect(await direct('undo')).toBe('Put ~/p back.');
    expect([looks(home.path('p')), readdirSync(other)]).toEqual([before, []]);
    chmodSync(home.path('p/locked'), 0o755);
  });

  test('that is stopped leaves no trace and displaces nothing, and those that overlap do not mix', async () => {
    const { home, parts } = await startJarvis({ files: { 'box/a': 'keep' } });
    const other = otherDisk(home);
    for (const name of ['a', 'b', 'c']) home.write(join(other, name), name.repeat(1_000_000));
    const moving = (name, to, signal = new AbortController().signal) =>
      parts().changes.move('turn', join(other, name), home.path(to), signal);

    for (const to of ['box/a', 'box/new/deep/a'])
      await expect(moving('a', to, AbortSignal.abort())).rejects.toThrow();
    expect([
      home.list('box'),
      home.read('box/a'),
      home.list(`${TRASH}/info`),
      parts().undo.plan(),
    ]).toEqual([['a'], 'keep', [], undefined]);
    await Promise.all(['b', 'c'].map((name) => moving(name, `box/${name}`)));
    expect(['b', 'c'].map((name) => home.read(`box/${name}`) === name.repeat(1_000_000))).toEqual([
      true,
      true,
    ]);
  });
});

test('a name with no ending that is no folder yet is asked about, and never taken silently for a file', async () => {
  const { calls, home } = await startJarvis({ files: { 'a.deb': '', 'b.txt': '', 'c.txt': '' } });
  const results = await calls(
    move('~/a.deb', '~/Installers'),
    move('~/a.deb', '~/Installers/'),
    move('~/b.txt', '~/b'),
    call('move_file', { from: '~/c.txt', to: '~/Notes', as_file: true }),
  );
  expect(results[0]).toEqual({ status: 'error', text: expect.stringContaining('"~/Installers/"') });
  expect([home.list('Installers'), home.read('b'), home.read('Notes')]).toEqual([
    ['a.deb'],
    '',
    '',
  ]);
});

test('a name that is not UTF-8 is moved across disks, copied, trashed and put back', async () => {
  const { calls, direct, home } = await startJarvis();
  const [other, raw] = [
    otherDisk(home),
    (folder) => Buffer.from(`${folder}/caf\xe9.txt`, 'latin1'),
  ];
  writeFileSync(raw(home.dir), 'mine');
  const results = await calls(
    copy('~/caf\\xE9.txt', '~/box/'),
    move('~/caf\\xE9.txt', other),
    remove('~/box/caf\\xE9.txt'),
  );
  expect([statuses(results), readFileSync(raw(other), 'utf8')]).toEqual([
    ['ok', 'ok', 'ok'],
    'mine',
  ]);
  expect(
    readFileSync(Buffer.from(`${home.path(TRASH)}/info/caf\xe9.txt.trashinfo`, 'latin1'), 'utf8'),
  ).toContain('/box/caf%E9.txt');
  await direct('undo');
  expect([readFileSync(raw(home.dir), 'utf8'), home.has('box')]).toEqual(['mine', false]);
});

describe('copy_file and make_folder', () => {
  test('each is undone, unless the user has changed it since', async () => {
    const { calls, direct, home, dialogs } = await startJarvis({
      files: { 'p/a': 'a', 'old.md': 'old', 'new.md': 'new' },
    });
    await calls(call('make_folder', { path: '~/x/y' }));
    await calls(copy('~/new.md', '~/old.md'));
    await calls(copy('~/p', '~/q'));
    expect([
      home.read('p/a'),
      home.read('q/a'),
      home.read('old.md'),
      home.has('x/y'),
      dialogs.length,
    ]).toEqual(['a', 'a', 'new', true, 1]);

    home.write('q/b', 'mine');
    expect(await direct('undo')).toContain('~/q has changed since');
    rmSync(home.path('q/b'));
    expect([await direct('undo'), await direct('undo'), await direct('undo')]).toEqual([
      'Moved the copy ~/q to the trash.',
      'Moved the copy ~/old.md to the trash. Put ~/old.md back.',
      'Removed the folder ~/x/y.',
    ]);
    expect([home.has('q'), home.read('old.md'), home.has('x')]).toEqual([false, 'old', false]);
  });

  test('they are no way round the gate', async () => {
    const files = {
      '.ssh/id_rsa': '',
      'snap/firefox/key4.db': '',
      'a.md': '',
      'a.py': '',
      'code/setup.py': '',
      'gone.md': '',
    };
    const { calls, home } = await startJarvis({ files, answer: no });
    symlinkSync('.ssh/id_rsa', home.path('innocent.md'));
    await calls(move('~/gone.md', '~/aside.md'));
    const folder = (path) => call('make_folder', { path });
    const always = [
      copy('~/innocent.md', '~/b.md'),
      copy('~/snap', '~/open'),
      copy('~/a.md', '~/.bashrc'),
      copy('~/a.md', '~/gone.md'),
      copy('~/a.md', '~/.config/jarvis/mcp.json'),
      folder('~/code/.git'),
    ];
    expect(statuses(await calls(...always))).toEqual(always.map(() => 'denied'));
    await calls(read('~/a.md'));
    const results = await calls(
      copy('~/a.md', '~/b.py'),
      copy('~/a.py', '~/box/'),
      folder('~/code/json'),
      copy('~/a.md', '~/Documents/'),
      folder('~/Documents/Bills'),
    );
    expect(statuses(results)).toEqual(['denied', 'denied', 'denied', 'ok', 'ok']);
  });
});

describe('an edit', () => {
  test.each([
    ['with one name', () => undefined],
    ['with a hard link', (home) => linkSync(home.path('a.txt'), home.path('twin.txt'))],
  ])(
    'of a file %s keeps its links, attributes, group and mode, and so does its undo',
    async (_, prepare) => {
      const { calls, direct, home } = await startJarvis({ files: { 'a.txt': 'a long line' } });
      const path = home.path('a.txt');
      prepare(home);
      await setAttribute(path);
      // Root may give a file any group, and another user one of their own.
      chownSync(path, process.getuid(), process.getuid() === 0 ? 44 : process.getgroups().at(-1));
      chmodSync(path, 0o2750);
      const looks = async () => [
        statSync(path).nlink,
        statSync(path).gid,
        statSync(path).mode,
        await attributeOf(path),
      ];
      const before = await looks();

      await calls(call('edit_file', { path, old: 'long ', new: '' }));
      expect([home.read('a.txt'), await looks()]).toEqual(['a line', before]);
      await direct('undo');
      expect([home.read('a.txt'), await looks()]).toEqual(['a long line', before]);
      expect(home.list('.local/share/jarvis/undo-copies')).toHaveLength(1);
    },
  );

  test('of a large file keeps for undo only what it removed', async () => {
    const notes = Array.from({ length: 20_000 }, (_, at) => `- Line ${at}\n`).join('');
    const { calls, direct, home } = await startJarvis({
      files: { [`${WORKSPACE}/big.md`]: notes },
    });
    await calls(write('big.md', notes.replace('Line 5\n', 'five\n').replace('- Line 19990\n', '')));
    await calls(
      call('edit_file', { path: 'big.md', old: 'Line 19999\n', new: 'Line 19999\n- More\n' }),
    );
    const copies = home
      .list('.local/share/jarvis/undo-copies')
      .map((name) => home.read(`.local/share/jarvis/undo-copies/${name}`));
    expect(copies.join('').length).toBeLessThan(50);
    await direct('undo');
    await direct('undo');
    expect(home.read(`${WORKSPACE}/big.md`)).toBe(notes);
  });

  test('is reversed exactly from its undo copy, whatever it was', async () => {
    const piece = fc.constantFrom(
      '\n',
      'a\n',
      'é',
      '日本\r\n',
      'x'.repeat(3000),
      'é'.repeat(3000),
      '\x1e',
      '',
    );
    const text = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join(''));
    const property = fc.property(text, text, text, text, text, (start, a, middle, b, end) => {
      const [before, after] = [start + a + middle + end, start + middle + b + end].map((one) =>
        Buffer.from(one),
      );
      expect(earlierContent(after, undoCopyOf(before, after)).equals(before)).toBe(true);
    });
    await fc.assert(property, { seed: 7, numRuns: 1000 });
  });
});

describe('the trash', () => {
  test('of a file in memory is the home trash, which a restart does not empty', async () => {
    const { calls, direct, home } = await startJarvis();
    const path = join(otherDisk(home), 'a.txt');
    home.write(path, 'mine');
    await calls(remove(path));
    expect(home.read(`${TRASH}/files/a.txt`)).toBe('mine');
    await direct('undo');
    expect([home.read(path), home.list(`${TRASH}/files`), home.list(`${TRASH}/info`)]).toEqual([
      'mine',
      [],
      [],
    ]);
  });

  test.each([
    ['/run/media/ann/My Disk/a', '/run/media/ann/My Disk'],
    ['/home/ann/data/a', '/home/ann/data'],
    ['/home/ann/subvolume/a', undefined],
    ['/mnt/ram/a', undefined],
    ['/mnt/bound/a', undefined],
    ['/srv/a', undefined],
  ])('for %s is at the top of: %s', (folder, top) => {
    const mounts = [
      '/ / ext4',
      '/@home /home btrfs',
      '/ /home/ann/data xfs',
      '/ /run/media/ann/My\\040Disk vfat',
      '/ /mnt/ram tmpfs',
      '/x /mnt/bound ext4',
    ]
      .map((line) => line.replace(/(.*) (\w+)/, '1 1 8:1 $1 rw shared:1 - $2 source rw'))
      .join('\n');
    expect(diskWithTrash(folder, mounts, '/home/ann')).toBe(top);
  });
});

test('a name that differs only in its spaces is found for a copy, a move and a delete', async () => {
  const { calls, home } = await startJarvis({ files: { 'a\u202fb.txt': '', 'c\u00a0d.txt': '' } });
  await calls(copy('~/a b.txt', '~/box/'), move('~/a b.txt', '~/moved.txt'), remove('~/c d.txt'));
  expect([home.list('box'), home.has('moved.txt'), home.list(`${TRASH}/files`)]).toEqual([
    ['a\u202fb.txt'],
    true,
    ['c\u00a0d.txt'],
  ]);
});
