import pLimit from 'p-limit';
import { z } from 'zod';
import {
  defineTool,
  strictInput,
  findPlayer,
  firstRows,
  listCard,
  offload,
  ToolQuestion,
  type Effect,
  type Output,
  type Skill,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import { cacheIn, queueFile } from './cache-files.ts';
import type { chooseMusic } from './choose.job.ts';
import declaration from './declaration.ts';
import { KINDS } from './kinds.ts';
import type { Sources } from './library.ts';
import { Playback } from './playback.ts';
import type { searchMusic } from './search.job.ts';
import { countOf, titleAndArtist } from './track.ts';
import { sayGaps, sayNothingFound, sayPlaying } from './wording.ts';

const Query = z.string().trim().max(200).default('');
/** The first look at a large library reads every file's tags. */
const TIMEOUT_MS = 150_000;

async function sourcesOf({ paths, settings, userFolders, caches }: SkillContext): Promise<Sources> {
  const { folder, more_folders: more } = settingsOf(declaration, settings).music;
  const { music } = await userFolders();
  // The desktop names the home folder itself for a folder that the user has removed.
  const usual = music && !/^~\/?$/.test(music) ? music : '~/Music';
  const folders = await Promise.all([folder ?? usual, ...more].map((one) => paths.resolve(one)));
  return {
    folders: [...new Set(folders)],
    secrets: (await paths.rules()).secrets,
    cache: cacheIn(caches),
  };
}

const readsOf = ({ folders }: Sources): Effect[] => folders.map((path) => ({ kind: 'read', path }));

function playMusic(context: SkillContext): SkillTool {
  const { desktop, paths, settings, caches } = context;
  const { media, programs, applications } = desktop;
  const playback = new Playback(desktop, queueFile(cacheIn(caches)));
  const show = (path: string): string => paths.show(path);
  // Two requests at once would each start a player.
  const oneAtATime = pLimit(1);

  /** Someone whose music is all in a streaming application means that by "play some music". */
  async function resumeOpenPlayer(): Promise<Output | undefined> {
    const [open] = await media.players();
    if (!open?.can.Play) return undefined;
    await media.tell(open, 'Play');
    const text = `You have no music files, so I told ${open.identity || 'the open player'} to play.`;
    return { text, reply: text };
  }

  return defineTool({
    name: 'play_music',
    description:
      "Play a genre, artist, album, song, decade or playlist from the user's music folder, in place of what is playing. It has no radio, podcasts or streaming.",
    input: strictInput({
      query: Query.describe(
        'Such as "jazz" or "So What by Miles Davis". Leave it out for any music',
      ),
      kind: z.enum(KINDS).optional().describe('Only if the name could be of several kinds'),
      shuffle: z.boolean().optional(),
    }),
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    harmless: true,
    endsListening: true,
    needs: 'mpv with mpv-mpris, or another player with MPRIS',
    async prepare(wish) {
      const sources = await sourcesOf(context);
      async function play(signal: AbortSignal): Promise<Output> {
        const { choice, size, gaps } = await offload<typeof chooseMusic>(
          new URL('choose.job.js', import.meta.url),
          { sources, wish },
          signal,
        );
        if (choice.found === 'nothing') {
          const resumed = wish.query === '' && (await resumeOpenPlayer());
          if (resumed) return resumed;
          throw new Error(
            sayNothingFound(wish.query, { folders: sources.folders, size, gaps }, show),
          );
        }
        if (choice.found === 'several')
          throw new ToolQuestion(
            `Which one: ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choice.names)}?`,
            choice.names.map((label) => ({
              label,
              input: { query: label, kind: choice.kind, shuffle: wish.shuffle },
            })),
          );
        const wanted = settingsOf(declaration, settings).music.player;
        const player = await findPlayer({ applications, programs }, wanted);
        const heard = await playback.play(player, choice.queue, signal);
        const reply = sayPlaying(choice, heard);
        const queue = choice.queue.slice(choice.queue.indexOf(heard));
        const queued = `${player.name} has ${countOf(queue.length, 'track')} to play.`;
        const entries = queue.map((track) => ({
          name: titleAndArtist(track),
          detail: track.album,
        }));
        return {
          text: [reply, queued, ...sayGaps(gaps, show)].join(' '),
          reply,
          card: { kind: 'music', title: 'Now playing', isPlaying: true, ...firstRows(entries) },
        };
      }
      return {
        summary: wish.query ? `Play "${wish.query}"` : 'Play some music',
        effects: readsOf(sources),
        run: ({ signal }) => oneAtATime(play, signal),
      };
    },
  });
}

function searchLibrary(context: SkillContext): SkillTool {
  const show = (path: string): string => context.paths.show(path);
  return defineTool({
    name: 'search_music',
    description:
      "List the genres, artists, albums and songs in the user's music folder that match some words, or all of them. It plays nothing.",
    input: strictInput({ query: Query }),
    permission: 'read_only',
    timeoutMs: TIMEOUT_MS,
    capability: 'read',
    async prepare({ query }) {
      const sources = await sourcesOf(context);
      return {
        summary: query ? `Look for "${query}" in your music` : 'Look through your music',
        effects: readsOf(sources),
        async run({ signal }): Promise<Output> {
          const { found, size, gaps } = await offload<typeof searchMusic>(
            new URL('search.job.js', import.meta.url),
            { sources, query },
            signal,
          );
          const { total, overview, tracks } = found;
          if (total === 0)
            return { text: sayNothingFound(query, { folders: sources.folders, size, gaps }, show) };
          const reply = `I found ${countOf(total, 'track')}.`;
          const lines = tracks.map(({ name, detail }) => `- ${name}${detail && ` (${detail})`}`);
          const more = query && total > lines.length ? [`and ${total - lines.length} more`] : [];
          return {
            text: [reply, ...overview, ...lines, ...more, ...sayGaps(gaps, show)].join('\n'),
            reply,
            card: query ? listCard(query, tracks, total) : undefined,
          };
        },
      };
    },
  });
}

const music: Skill = (context) => [playMusic(context), searchLibrary(context)];

export default music;
