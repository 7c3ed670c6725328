import { call, nameGivenIn, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Names',
    icon: 'MessageCircle',
    description: 'Keeps what you are called, and what you call your assistant.',
  },
  slots: {
    // A name keeps its capitals and apostrophes, so it is read from the request as it was written.
    naming(_words, _earlier, request) {
      const given = nameGivenIn(request);
      return given && { ...given };
    },
  },
  intents: {
    'name.set': {
      rules: ['{naming}'],
      call: ({ who, name }) => call('set_name', { who, name }),
    },
  },
  roles: { savesNames: 'set_name' },
  thingsToTry: [
    { request: 'What time is it?', tool: 'clock' },
    { request: 'What is 15 percent of 80?', tool: 'calculate' },
    { request: 'Set a timer for ten seconds', tool: 'start_timer' },
  ],
} satisfies SkillDeclaration;
