import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import {
  call,
  MEDIA_WORDS,
  Name,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';
import { artistsFile, cacheIn } from './cache-files.ts';
import { isForTheLibrary, PLAY_HINTS, readPlayRequest } from './requests.ts';

const Folder = z.string().regex(/^(?:\/|~\/|~$)/, 'give a whole path, such as ~/Music');

const settings = {
  music: z
    .strictObject({
      folder: Folder.optional(),
      more_folders: z.array(Folder).max(20).default([]),
      player: Name.optional(),
    })
    .prefault({}),
};

export default {
  about: { title: 'Music', icon: 'Music', description: 'Plays the music files on this computer.' },
  intents: {
    'media.play': {
      learned: { keywords: MEDIA_WORDS, hints: PLAY_HINTS, family: 'media', read: readPlayRequest },
      example: 'Play some jazz',
      call: (slots) =>
        isForTheLibrary(slots) ? call('play_music', { query: slots.query }) : undefined,
    },
  },
  settings,
  settingsPage: [
    {
      kind: 'folder',
      path: 'music.folder',
      label: 'Music folder',
      placeholder: 'Your usual Music folder',
    },
    { kind: 'folders', path: 'music.more_folders', label: 'More music folders' },
    {
      kind: 'text',
      path: 'music.player',
      label: 'Music player',
      description: 'Enter the name of an installed application.',
      placeholder: 'Automatic',
    },
  ],
  test: {
    description: 'Counts the tracks in your folders. It plays nothing.',
    async run({ use }) {
      const { reply, text } = await use('search_music');
      if (reply === undefined) throw new Error(text);
      return reply;
    },
  },
  async vocabulary({ caches }) {
    const artists = await readFile(artistsFile(cacheIn(caches)), 'utf8').catch(() => '');
    return artists.split('\n').filter(Boolean);
  },
} satisfies SkillDeclaration<typeof settings>;
