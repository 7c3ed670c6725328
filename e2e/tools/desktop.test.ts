import { expect } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { scratch } from '../../test/support/home.ts';
import { run, start } from '../../test/support/processes.ts';
import { startDunst } from '../../test/support/services.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const desktop = useDesktop();
const onDesktop = (files) =>
  startProduct({
    files,
    env: { ...desktop.env, XDG_DATA_DIRS: '/usr/share', XDG_CURRENT_DESKTOP: 'MATE' },
  });
const launch = (command, args, input) =>
  start(command, args, { env: { ...desktop.env, HOME: scratch(), PATH: process.env.PATH }, input });

/** An application that writes down what it was given to open. */
const VIEWER = {
  '.local/share/applications/viewer.desktop':
    '[Desktop Entry]\nType=Application\nName=Pelican Viewer\nExec=sh viewer.sh %u\n',
  'viewer.sh': 'echo "opened $1" > "$HOME/opened"',
  '.config/mimeapps.list':
    '[Default Applications]\nx-scheme-handler/https=viewer.desktop\ntext/plain=viewer.desktop\n',
};

toolTest(['open_app'], 'an application starts', async () => {
  const { use, home } = await onDesktop(VIEWER);
  await use('open_app', { name: 'pelican viewer' });
  await expect.poll(() => home.read('opened')).toBe('opened \n');
});

toolTest(['open_file'], 'a file opens in its application', async () => {
  const { use, home } = await onDesktop({ ...VIEWER, 'note.txt': 'hello' });
  await use('open_file', { path: '~/note.txt' });
  await expect.poll(() => home.read('opened')).toContain(home.path('note.txt'));
});

toolTest(['open_link'], 'an address opens in the browser', async () => {
  const { use, home } = await onDesktop(VIEWER);
  const url = 'https://birds.test/pelicans';
  await use('open_link', { url }, { request: `Show me ${url} in the browser.` });
  await expect.poll(() => home.read('opened')).toBe(`opened ${url}\n`);
});

toolTest(['set_volume'], "the sound server's volume is set", async () => {
  const { use } = await onDesktop();
  await use('set_volume', { percent: 40 });
  expect(await desktop.tool('pactl', 'get-sink-volume', 'speaker')).toContain(' 40%');
});

toolTest(['now_playing', 'control_media'], 'a player names its track, and pauses', async () => {
  const { use, home } = await onDesktop();
  const track = home.path('dawn.flac');
  await run('sox', ['-n', '-r', '8000', '--comment', 'Title=Dawn', track, 'trim', '0', '900']);
  const plugin = '--script=/usr/lib/mpv-mpris/mpris.so';
  launch('mpv', ['--no-config', plugin, '--ao=null', '--no-terminal', track]);
  const player = () =>
    desktop.tool(
      ...['gdbus', 'call', '--session', '-d', 'org.mpris.MediaPlayer2.mpv'],
      ...['-o', '/org/mpris/MediaPlayer2', '-m', 'org.freedesktop.DBus.Properties.GetAll'],
      'org.mpris.MediaPlayer2.Player',
    );
  await expect.poll(player).toMatch(/'Playing'.*'Dawn'/);

  expect(await use('now_playing')).toBe('Dawn, playing in mpv.');
  await use('control_media', { command: 'pause' });
  await expect.poll(player).toContain("'Paused'");
});

toolTest(['read_selection', 'read_clipboard'], 'selected and copied text are read', async () => {
  const { use } = await onDesktop();
  for (const [selection, text] of Object.entries({ primary: 'Zoé', clipboard: '日本' })) {
    launch('xclip', ['-quiet', '-selection', selection], text);
    await expect.poll(() => desktop.tool('xclip', '-o', '-selection', selection)).toBe(text);
  }
  expect([await use('read_selection'), await use('read_clipboard')]).toEqual(['Zoé', '日本']);
});

toolTest(['write_clipboard'], 'text is put on the clipboard', async () => {
  const { use } = await onDesktop();
  await use('write_clipboard', { text: 'Käse' });
  await expect.poll(() => desktop.tool('xclip', '-o', '-selection', 'clipboard')).toBe('Käse');
});

toolTest(['notify'], 'a notification is shown', async () => {
  const [dunst, { use }] = [await startDunst(desktop), await onDesktop()];
  await use('notify', { title: 'Tea', body: 'It is ready.' });
  await expect.poll(dunst.bodies).toEqual(['It is ready.']);
});

toolTest(
  ['list_windows', 'focus_window', 'close_window'],
  'windows are listed, and one is focused and closed',
  async () => {
    const { use } = await onDesktop();
    for (const title of ['Notes', 'Letter']) {
      launch('xterm', ['-T', title, '-e', 'cat']);
      await expect.poll(desktop.focusedWindow).toBe(title);
    }
    expect((await use('list_windows')).match(/XTerm: \w+/g).sort()).toEqual([
      'XTerm: Letter',
      'XTerm: Notes',
    ]);
    await use('focus_window', { window: 'notes' });
    await expect.poll(desktop.focusedWindow).toBe('Notes');
    await use('close_window', { window: 'notes' }, { approve: true });
    await expect.poll(() => desktop.tool('wmctrl', '-l')).toMatch(/^[^\n]*Letter$/);
  },
);
