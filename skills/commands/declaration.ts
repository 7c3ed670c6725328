import type { SkillDeclaration } from '../../src/skills/declaration-api.ts';

export default {
  about: {
    title: 'Commands',
    icon: 'SquareTerminal',
    description: 'Runs commands as you would in a terminal.',
  },
} satisfies SkillDeclaration;
