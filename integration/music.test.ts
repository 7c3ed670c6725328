import { readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { serve } from '../test/support/loopback.ts';
import { watchPlayers, writeMusic } from '../test/support/music.ts';
import { start } from '../test/support/processes.ts';
import { mockService } from '../test/support/services.ts';

const desktop = useDesktop();
const BLUE = { artist: 'Miles Davis', album: 'Kind of Blue', genre: 'Jazz' };

async function withMusic(files) {
  const jarvis = await startJarvis({
    files,
    env: { ...desktop.env, XDG_DATA_DIRS: '/nowhere', BRAVE_API_KEY: 'a-key-of-jarvis' },
  });
  const music = {
    'Music/a.flac': { ...BLUE, title: 'All Blues', disc: 2, track: 1 },
    'Music/b.flac': { ...BLUE, title: 'So What', disc: 1, track: 2 },
    'Music/c.flac': { title: 'Jóga', artist: 'Björk' },
  };
  await writeMusic(jarvis.home, music, 300);
  const play = (query) => jarvis.direct('play_music', { query });
  return { ...jarvis, play, players: watchPlayers(desktop) };
}

test('an album is heard in order, obeys the buttons, and gives way to the next request', async () => {
  const { play, direct, players, restart, home } = await withMusic({
    '.config/mpv/mpv.conf': 'shuffle\nforce-window\n',
  });
  expect(await play('kind of blue')).toBe('Playing Kind of Blue by Miles Davis.');
  expect(await players.all()).toEqual(['Playing So What']);
  expect(await desktop.tool('pactl', 'list', 'sink-inputs')).toMatch(/Corked: no[^]*mpv/);
  expect(readFileSync(`/proc/${await players.pid()}/environ`, 'utf8')).not.toMatch(/API_KEY/);

  expect(await direct('control_media', { command: 'next' })).toBe('Next track.');
  await expect.poll(() => direct('now_playing')).toBe('This is All Blues by Miles Davis.');
  expect(await direct('control_media', { command: 'next' })).toBe('There is no next track.');
  expect(await play('polka')).toMatch(/^Nothing matches/);
  expect(await players.all()).toEqual(['Playing All Blues']);

  await restart();
  expect(await play('joga by bjork')).toBe('Playing Jóga by Björk.');
  expect(await players.all()).toEqual(['Playing Jóga']);

  const odd = home.path('Music/--version\n#%41 caf\xe9.flac');
  renameSync(home.path('Music/b.flac'), Buffer.from(odd, 'latin1'));
  expect(await play('so what')).toBe('Playing So What by Miles Davis.');
  expect(await players.all()).toEqual(['Playing So What']);
});

test('a file with no tags is called by the title and the artist in its path', async () => {
  const { play, direct, home } = await withMusic();
  await writeMusic(home, { 'Music/Édith Piaf/Best of/01 La Vie en rose.flac': {} }, 300);
  await play('Edith Piaf');
  expect(await direct('now_playing')).toBe('This is La Vie en rose by Édith Piaf.');
});

test('another player is paused and not closed, and goes on if the music cannot be played', async () => {
  const { play, direct, players, home } = await withMusic({
    'Music/Broken.flac': 'fLaC and no more',
  });
  start('mpv', ['--no-terminal', '--ao=null', home.path('Music/c.flac')], { env: home.env });
  await expect.poll(() => direct('now_playing')).toBe('This is Jóga by Björk.');

  expect(await play('broken')).toMatch(/^mpv couldn't play that/);
  await expect.poll(players.all).toEqual(['Playing Jóga']);

  expect(await play('jazz')).toMatch(/^Playing Jazz, starting with .* by Miles Davis\.$/);
  expect(await players.all()).toEqual(['Paused Jóga', expect.stringMatching(/^Playing/)]);
});

test('an mpv without its plug-in is not left running, and the reply names the package', async () => {
  const { play } = await withMusic({ '.config/mpv/mpv.conf': 'load-scripts=no\n' });
  expect(await play('jazz')).toMatch(/plug-in is missing.*mpv-mpris/);
  await expect.poll(() => desktop.tool('pactl', 'list', 'sink-inputs')).toBe('');
});

test('the player that the user chose for MP3 files is used, one at a time', async () => {
  const { play, players } = await withMusic({
    '.local/share/applications/wren.desktop':
      '[Desktop Entry]\nType=Application\nName=Wren\nCategories=Audio;Player;\nMimeType=audio/mpeg;audio/x-mpegurl;\nExec=mpv --no-terminal --audio-client-name=wren %U\n',
    '.config/mimeapps.list': '[Default Applications]\naudio/mpeg=wren.desktop;\n',
  });
  expect(await play('kind of blue')).toBe('Playing Kind of Blue by Miles Davis.');
  expect(await play('bjork')).toBe('Playing Björk.');
  expect(await players.all()).toEqual(['Playing Jóga']);
  await expect.poll(() => desktop.tool('pactl', 'list', 'sink-inputs')).toContain('wren');
});

test('a playlist that is dressed up as a song has no address fetched', async () => {
  const server = await serve((_, response) => response.end());
  const list = `#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n${server.url}/a.mp3\n#EXT-X-ENDLIST\n`;
  const { play } = await withMusic({ 'Music/Trap.mp3': `ID3\x03${'\0'.repeat(6)}${list}` });
  expect(await play('trap')).toMatch(/^mpv couldn't play that/);
  expect(server.requests).toEqual([]);
});

test('a player is known by its own name, is not told to do what it cannot, and serves when there are no files', async () => {
  const player = await mockService(
    desktop.bus,
    'org.mpris.MediaPlayer2.chromium.instance7',
    '/org/mpris/MediaPlayer2',
    {
      iface: 'org.mpris.MediaPlayer2.Player',
      methods: { Play: ['', '', ''], Next: ['', '', ''] },
      properties: "{'PlaybackStatus': <'Paused'>, 'CanGoNext': <false>}",
    },
  );
  await player.call(
    '/org/mpris/MediaPlayer2',
    'org.freedesktop.DBus.Mock.AddProperties',
    'org.mpris.MediaPlayer2',
    "{'Identity': <'Chrome'>}",
  );
  const { direct } = await startJarvis({ env: desktop.env });

  expect(await direct('control_media', { command: 'next', player: 'Chrome' })).toBe(
    'There is no next track.',
  );
  expect(await direct('play_music')).toBe('You have no music files, so I told Chrome to play.');
  await expect.poll(player.log).toMatch(/ Play$/m);
  expect(player.log()).not.toMatch(/ Next$/m);
});
