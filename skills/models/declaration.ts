import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Models',
    icon: 'Cpu',
    description: 'Switches to another model when you ask.',
    page: 'models',
  },
} satisfies SkillDeclaration;
