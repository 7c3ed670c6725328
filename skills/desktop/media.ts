import { z } from 'zod';
import {
  action,
  defineTool,
  strictInput,
  type Card,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';

const COMMANDS = {
  play: 'Play',
  pause: 'Pause',
  next: 'Next',
  previous: 'Previous',
  stop: 'Stop',
} as const;
const SAID = {
  play: 'Playing.',
  pause: 'Paused.',
  next: 'Next track.',
  previous: 'Previous track.',
  stop: 'Stopped.',
};

function sayTrack(player?: { status: string; title: string; artist: string }): string {
  if (!player || player.status === 'Stopped') return 'Nothing is playing.';
  if (!player.title) return "The player doesn't say what this is.";
  const track = `${player.title}${player.artist && ` by ${player.artist}`}`;
  return player.status === 'Playing' ? `This is ${track}.` : `${track} is paused.`;
}

type Player = Awaited<ReturnType<SkillContext['desktop']['media']['players']>>[number];

function rowOf({ name, identity, status, title, artist }: Player): {
  name: string;
  detail: string;
} {
  return {
    name: `${title || 'Nothing'}${artist && ` by ${artist}`}`,
    detail: `${status.toLowerCase()} in ${identity || name.replace(/\..*/, '')}`,
  };
}

function musicCard(players: Player[]): Card | undefined {
  const [first] = players;
  if (!first) return undefined;
  const isPlaying = first.status === 'Playing';
  return { kind: 'music', title: 'Now playing', isPlaying, entries: players.map(rowOf), more: 0 };
}

export const mediaTools = ({ desktop: { media, lock } }: SkillContext): SkillTool[] => [
  defineTool({
    name: 'control_media',
    endsListening: true,
    description: 'Control the music or video that is open.',
    input: strictInput({
      command: z.enum(['play', 'pause', 'next', 'previous', 'stop']),
      player: z.string().optional(),
    }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    echoes: false,
    harmless: true,
    needs: 'A player with MPRIS',
    prepare: ({ command, player }) =>
      action(`Tell the player "${command}"`, async () => {
        await media.send(COMMANDS[command], player);
        // This works while the screen is locked, when nobody may be told what is playing.
        const card = (await lock.isLocked()) ? undefined : musicCard(await media.players());
        return { text: SAID[command], reply: SAID[command], card };
      }),
  }),
  defineTool({
    name: 'now_playing',
    runsBeside: true,
    description: 'What the media players are playing.',
    input: z.object({}),
    permission: 'read_only',
    timeoutMs: 10_000,
    needs: 'A player with MPRIS',
    prepare: () =>
      action('See what is playing', async () => {
        const players = await media.players();
        const entries = players.map(rowOf);
        const none = 'No media player is running.';
        if (entries.length === 0) return { text: none, reply: none, trusted: true };
        return {
          text: entries.map(({ name, detail }) => `${name}, ${detail}.`).join('\n'),
          reply: sayTrack(players[0]),
          card: musicCard(players),
        };
      }),
  }),
];
