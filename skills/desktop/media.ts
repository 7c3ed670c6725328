import { z } from 'zod';
import { action, defineTool, type SkillContext, type SkillTool } from '../../src/skills/api.ts';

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

export const mediaTools = ({ desktop: { media } }: SkillContext): SkillTool[] => [
  defineTool({
    name: 'control_media',
    endsListening: true,
    description: 'Control the music or video that is open.',
    input: z.object({
      command: z.enum(['play', 'pause', 'next', 'previous', 'stop']),
      player: z.string().optional(),
    }),
    permission: 'writes_local',
    timeoutMs: 10_000,
    trusted: true,
    echoes: false,
    harmless: true,
    needs: 'A player with MPRIS',
    prepare: ({ command, player }) =>
      action(`Tell the player "${command}"`, async () => {
        await media.send(COMMANDS[command], player);
        return { text: SAID[command] };
      }),
  }),
  defineTool({
    name: 'now_playing',
    description: 'What the media players are playing.',
    input: z.object({}),
    permission: 'read_only',
    timeoutMs: 10_000,
    needs: 'A player with MPRIS',
    prepare: () =>
      action('See what is playing', async () => {
        const entries = (await media.players()).map(({ name, status, title, artist }) => ({
          name: `${title || 'Nothing'}${artist && ` by ${artist}`}`,
          detail: `${status.toLowerCase()} in ${name.replace(/\..*/, '')}`,
        }));
        if (entries.length === 0) return { text: 'No media player is running.', trusted: true };
        return {
          text: entries.map(({ name, detail }) => `${name}, ${detail}.`).join('\n'),
          card: { kind: 'list', title: 'Now playing', entries, more: 0 },
        };
      }),
  }),
];
