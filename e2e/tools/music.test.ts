import { expect } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { watchPlayers, writeMusic } from '../../test/support/music.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const desktop = useDesktop();

toolTest(
  ['search_music', 'play_music'],
  'music is found, and plays on after the command',
  async () => {
    const { use, jarvis, home } = await startProduct({ env: desktop.env });
    const players = watchPlayers(desktop);
    const music = {
      'Music/a.mp3': { title: 'So What', artist: 'Miles Davis', genre: 'Jazz' },
      'Music/b.flac': { title: 'Jolene', artist: 'Dolly Parton', genre: 'Country' },
    };
    await writeMusic(home, music, 300);

    expect(await use('search_music', { query: 'country' })).toContain('- Jolene by Dolly Parton');
    await use('play_music', { query: 'Jolene by Dolly Parton' });
    expect(await players.all()).toEqual(['Playing Jolene']);

    expect(JSON.parse(await jarvis('ask', '--json', 'Play some jazz'))).toMatchObject({
      route: 'instant',
      reply: 'Playing Jazz.',
    });
    expect(await players.all()).toEqual(['Playing So What']);
  },
);
