import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Routines',
    icon: 'Repeat',
    description: 'Sets up work that runs by itself at set times.',
  },
} satisfies SkillDeclaration;
