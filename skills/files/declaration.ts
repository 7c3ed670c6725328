import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  smallModel: {
    tools: ['read_file', 'list_files', 'search_files', 'write_file', 'delete_file'],
    examples: [
      {
        request: 'What is in my Templates folder?',
        tool: 'list_files',
        input: { path: '~/Templates' },
        result: 'The folder is empty.',
        reply: 'It is empty.',
      },
    ],
  },
  roles: { readsFiles: 'read_file' },
  narrowedInRoutines: true,
} satisfies SkillDeclaration;
