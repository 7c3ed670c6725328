import { call, type SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  roles: { undoes: 'undo' },
  intents: {
    undo: {
      rules: ['undo [that|it|this|the last (thing|change|action)]', '(take that back|revert that)'],
      example: 'Undo that',
      call: () => call('undo'),
    },
  },
} satisfies SkillDeclaration;
