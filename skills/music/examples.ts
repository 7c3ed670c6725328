// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'play_music',
    requests: {
      'Play some jazz': { query: 'jazz' },
      'Put on Nina Simone': { query: 'Nina Simone' },
      'Play the album Rumours': { query: 'Rumours', kind: 'album' },
      'Play Jolene by Dolly Parton': { query: 'Jolene by Dolly Parton' },
      'I want to hear Clair de Lune': { query: 'Clair de Lune' },
      'Shuffle my Beatles songs': { query: 'Beatles', shuffle: true },
      "I'm in the mood for some blues": { query: 'blues' },
      'Put on something from the eighties': { query: 'eighties' },
      'Start my running playlist': { query: 'running', kind: 'playlist' },
      'Put on any music from my collection': {},
    },
  },
  {
    tool: 'search_music',
    requests: {
      'What music do I have?': {},
      'Which genres are in my music library?': {},
      'Do I have any songs by Adele?': { query: 'Adele' },
      'Which Bowie albums have I got?': { query: 'Bowie' },
      'Is Purple Rain in my music collection?': { query: 'Purple Rain' },
      'List my reggae tracks': { query: 'reggae' },
    },
  },
] satisfies ToolExamples[];
