import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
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
