import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: { title: 'Undo', icon: 'Undo2', description: 'Takes back the last change.' },
  roles: { undoes: 'undo' },
  intents: {
    undo: {
      rules: ['undo [that|it|this|the last (thing|change|action)]', '(take that back|revert that)'],
      example: 'Undo that',
      call: () => call('undo'),
    },
  },
} satisfies SkillDeclaration;
