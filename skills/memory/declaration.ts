import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { isFact, KEEPING_WORDS, readFact, readTopic, RECALLING_WORDS } from './requests.ts';

export default {
  about: {
    title: 'Memory',
    icon: 'Brain',
    description: 'Remembers, corrects and forgets what you tell it.',
  },
  intents: {
    'memory.add': {
      learned: { keywords: KEEPING_WORDS, read: readFact },
      example: 'Remember that the spare key is in the shed',
      ask: ({ text }) =>
        text === undefined
          ? {
              text: 'What should I remember?',
              take(answer) {
                const fact = answer.text.replace(/^that /i, '');
                return isFact(fact) ? { text: fact } : undefined;
              },
            }
          : undefined,
      call: ({ text }) => call('remember', { text }),
    },
    'memory.search': {
      learned: { keywords: RECALLING_WORDS, read: readTopic },
      example: 'What did I tell you about the spare key?',
      call: ({ text }) => call('memory_search', { query: text }),
    },
  },
  vocabulary: async ({ workspace }) => (await import('./names.ts')).rememberedNames(workspace),
  smallModel: {
    tools: ['remember', 'memory_search'],
    examples: [
      {
        request: 'Remember that I tried you out.',
        tool: 'remember',
        input: { text: 'I tried you out.' },
        result: 'Remembered.',
        reply: "I'll remember that.",
      },
      {
        request: 'What did I say about zeppelins?',
        tool: 'memory_search',
        input: { query: 'zeppelins' },
        result: 'Nothing found.',
        reply: 'You have not told me about them.',
      },
    ],
  },
  roles: { searchesMemory: 'memory_search' },
} satisfies SkillDeclaration;
