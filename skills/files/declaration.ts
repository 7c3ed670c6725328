import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { FILE_WORDS, readFileSearch } from './requests.ts';

/** A longer answer to "What is it called?" is more likely a new request. */
const MAX_NAME_WORDS = 4;

export default {
  about: {
    title: 'Files',
    icon: 'Files',
    description: 'Finds, reads, writes and tidies your files and documents.',
  },
  intents: {
    'files.find': {
      learned: { keywords: FILE_WORDS, read: readFileSearch },
      example: 'Find the file called budget',
      ask: ({ text }) =>
        text === undefined
          ? {
              text: 'What is it called?',
              take(answer) {
                const name = answer.text.replace(/^(?:it(?:'s| is) )?(?:called |named )?/i, '');
                return name && name.split(' ').length <= MAX_NAME_WORDS
                  ? { text: name }
                  : undefined;
              },
            }
          : undefined,
      call: ({ text }) => call('search_files', { query: text }),
    },
  },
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
